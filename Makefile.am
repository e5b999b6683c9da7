AM_CPPFLAGS = -I$(srcdir)/src -I$(srcdir)/src/engine
AM_CFLAGS = $(BASE_CFLAGS) $(STACK_CFLAGS)
SOURCE_CFLAGS = $(AM_CFLAGS) $(STRICT_CFLAGS)
LDADD = libtaxisim.a

dist_doc_DATA = README NEWS
EXTRA_DIST = bootstrap
check_PROGRAMS =

# What lies between the engine and the command, which the tests link too.
noinst_LIBRARIES = libmodels.a
libmodels_a_CFLAGS = $(SOURCE_CFLAGS) $(LTO_CFLAGS)
libmodels_a_SOURCES =

# Each folder lists its own files, and uses only the folders before it.
include src/engine/local.mk
include src/base/local.mk
include src/classic/local.mk
include src/input/local.mk
include src/travel/local.mk
include src/fleet/local.mk
include src/policy/local.mk
include src/study/local.mk
include src/output/local.mk
include src/cli/local.mk
include man/local.mk
include tests/local.mk
