AC_PREREQ([2.69])
AC_INIT([taxisim], [2.0])
AC_CONFIG_SRCDIR([src/engine/taxisim.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall -Werror])
AM_SILENT_RULES([yes])

ts_flags_given=${CFLAGS+yes}
AC_PROG_CC
AS_IF([test -z "$ts_flags_given" && test "$CFLAGS" = "-g -O2"], [CFLAGS="-g -O3"])
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AS_IF([test "$ac_cv_sys_file_offset_bits" = 64],
  [AC_DEFINE([_TIME_BITS], [64], [For dates past 2038 on 32-bit systems.])])
AM_PROG_AR
AC_SUBST([ARFLAGS], [cr])
AC_PROG_RANLIB
AC_PROG_AWK

AS_CASE([`uname -s`], [Darwin],
  [AC_DEFINE([_XOPEN_SOURCE], [700], [macOS hides ucontext without it.])])

dnl TS_TRY_CFLAG(VARIABLE, FLAG): appends FLAG if the compiler takes it.
AC_DEFUN([TS_TRY_CFLAG], [
  AC_MSG_CHECKING([whether $CC accepts $2])
  ts_saved_CFLAGS=$CFLAGS
  CFLAGS="$CFLAGS -Werror $2"
  AC_LINK_IFELSE([AC_LANG_PROGRAM()],
    [AC_MSG_RESULT([yes]); $1="$$1 $2"], [AC_MSG_RESULT([no])])
  CFLAGS=$ts_saved_CFLAGS
  AC_SUBST([$1])])

TS_TRY_CFLAG([BASE_CFLAGS], [-std=c11])
# Fused multiply-adds would make results differ between processors.
TS_TRY_CFLAG([BASE_CFLAGS], [-ffp-contract=off])
# So would the x87's extra bits, with which a sum need not equal its own copy.
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
  #if !defined __i386__ || defined __SSE2_MATH__
  #error no x87
  #endif
  int x87;]])],
  [TS_TRY_CFLAG([BASE_CFLAGS], [-msse2 -mfpmath=sse])])
TS_TRY_CFLAG([BASE_CFLAGS], [-fno-math-errno])
# On x86, GCC clears a struct with an instruction that stalls the next reads.
TS_TRY_CFLAG([BASE_CFLAGS], [-mstringop-strategy=libcall])
# Without it, a large frame can leap over a stack's guard.
TS_TRY_CFLAG([STACK_CFLAGS], [-fstack-clash-protection])

# So that the library can go into a plug-in, and be no slower in a program.
TS_TRY_CFLAG([ENGINE_CFLAGS], [-fPIC])
TS_TRY_CFLAG([ENGINE_CFLAGS], [-fno-semantic-interposition])

# Only for the command: the installed library must link with any compiler.
AC_ARG_ENABLE([lto],
  [AS_HELP_STRING([--disable-lto],
    [no link-time optimisation, as when CFLAGS is given])],
  [], [AS_IF([test "$ts_flags_given" = yes], [enable_lto=no], [enable_lto=yes])])
AS_IF([test "$enable_lto" = yes], [
  # The archiver and the linker must both understand the compiler's objects.
  AC_MSG_CHECKING([for link-time optimisation through an archive])
  echo 'int part(void) { return 0; }' >conftest_part.c
  echo 'int part(void); int main(void) { return part(); }' >conftest.c
  enable_lto=no
  for ts_flag in -flto=auto -flto; do
    AS_IF([{ $CC $CFLAGS -Werror $ts_flag -c conftest_part.c &&
        $AR cr conftest.a conftest_part.$OBJEXT && $RANLIB conftest.a &&
        $CC $CFLAGS $LDFLAGS $ts_flag -o conftest$EXEEXT conftest.c conftest.a
      } >&AS_MESSAGE_LOG_FD 2>&1],
      [enable_lto=yes LTO_CFLAGS=$ts_flag LTO_LDFLAGS="$ts_flag -w"; break])
  done
  rm -rf conftest*
  AC_MSG_RESULT([$enable_lto])])
AC_SUBST([LTO_CFLAGS])
# With -w, since inlining across files sets off false warnings.
AC_SUBST([LTO_LDFLAGS])

AC_SEARCH_LIBS([log], [m])
AC_SEARCH_LIBS([pthread_create], [pthread], [],
  [AC_MSG_ERROR([taxisim needs POSIX threads])])
AC_CHECK_HEADERS([ucontext.h valgrind/valgrind.h])
AC_SEARCH_LIBS([makecontext], [ucontext], [], [ac_cv_header_ucontext_h=no])
AS_IF([test "$ac_cv_header_ucontext_h" = no],
  [AC_MSG_ERROR([makecontext and swapcontext were not found.
taxisim runs its processes on them. With musl (Alpine, Void), install
libucontext and its headers, then run configure again. OpenBSD and Android
do not have them.])])
AC_CHECK_FUNCS([sched_getaffinity])

AC_ARG_ENABLE([strict],
  [AS_HELP_STRING([--enable-strict],
    [for developers: warnings in src are errors, and Check is required])],
  [], [enable_strict=no])
AS_IF([test "$enable_strict" = yes],
  [STRICT_CFLAGS="-Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow \
-Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition -Wcast-qual \
-Wwrite-strings -Wformat=2 -Wundef"])
AC_SUBST([STRICT_CFLAGS])

AC_ARG_ENABLE([fast-switch],
  [AS_HELP_STRING([--enable-fast-switch],
    [after a process's first entry, switch without a system call])],
  [], [enable_fast_switch=no])
AS_IF([test "$enable_fast_switch" = yes], [
  # A shadow stack would reject the jumps. Where the compiler marks code as
  # fit for one, the context file opts out, and the loader leaves it off.
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
    #if !defined __CET__ || !(__CET__ & 2)
    #error no shadow stack
    #endif
    int marked;]])],
    [TS_TRY_CFLAG([ENGINE_CFLAGS], [-fcf-protection=branch])])
  AC_MSG_CHECKING([whether _longjmp can safely move between stacks])
  m4_define([TS_JUMP_TEST], [AC_LANG_SOURCE([[
    #undef _FORTIFY_SOURCE
    #include <setjmp.h>
    #include <ucontext.h>
    #ifndef __has_feature
    #define __has_feature(name) 0
    #endif
    #if defined __SANITIZE_THREAD__ || __has_feature(thread_sanitizer) || \
        __has_feature(safe_stack) || __has_feature(shadow_call_stack) || \
        defined __ARM_FEATURE_GCS_DEFAULT
    #error a second stack follows each call
    #endif
    static ucontext_t outer, inner;
    static jmp_buf to_outer, to_inner;
    static char stack[1 << 18];
    static volatile int visits;
    static void visit(void)
    {
        for (;;) {
            visits++;
            if (!_setjmp(to_inner))
                _longjmp(to_outer, 1);
        }
    }
    int main(void)
    {
        getcontext(&inner);
        inner.uc_stack.ss_sp = stack;
        inner.uc_stack.ss_size = sizeof stack;
        makecontext(&inner, visit, 0);
        if (!_setjmp(to_outer))
            swapcontext(&outer, &inner);
        while (visits < 3)
            if (!_setjmp(to_outer))
                _longjmp(to_inner, 1);
        return 0;
    }]])])
  # A cross build cannot run the test; glibc's jumps are known to be sound.
  AC_RUN_IFELSE([TS_JUMP_TEST], [ts_jumps=yes], [ts_jumps=no],
    [AC_COMPILE_IFELSE([TS_JUMP_TEST
      #ifndef __GLIBC__
      #error untested
      #endif
      ], [ts_jumps=yes], [ts_jumps=no])])
  AC_MSG_RESULT([$ts_jumps])
  AS_IF([test "$ts_jumps" = no],
    [AC_MSG_ERROR([--enable-fast-switch is unsafe with this compiler, C library
or sanitizer. Leave it out: the default build gives the same results.])])
  AC_DEFINE([TS_FAST_SWITCH], [1], [Switch with jumps, not swapcontext.])
  ts_switch="jumps, after entry through ucontext"
], [ts_switch=swapcontext])

# PKG_CHECK_MODULES would make pkg-config a requirement of every build.
AC_CHECK_TOOL([PKG_CONFIG], [pkg-config], [false])
AC_MSG_CHECKING([for Check])
AS_IF([$PKG_CONFIG --exists 'check >= 0.13' 2>/dev/null],
  [have_check=yes
   AC_SUBST([CHECK_CFLAGS], [`$PKG_CONFIG --cflags check`])
   AC_SUBST([CHECK_LIBS], [`$PKG_CONFIG --libs check`])],
  [have_check=no])
AC_MSG_RESULT([$have_check])
AS_IF([test "$have_check$enable_strict" = noyes],
  [AC_MSG_ERROR([Check is missing; ./bootstrap --install installs it])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CONFIG_FILES([Makefile src/engine/taxisim.pc])
AC_OUTPUT

AC_MSG_RESULT([
  taxisim $VERSION
  prefix:      $prefix
  compiler:    $CC $CFLAGS $LTO_CFLAGS
  switching:   $ts_switch
  unit tests:  $have_check (they need Check and pkg-config)
])
