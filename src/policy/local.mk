libmodels_a_SOURCES += \
	src/policy/districts.c src/policy/districts.h src/policy/shares.c

SHELL_TESTS += tests/shell/reposition.sh

# Charging

SHELL_TESTS += tests/shell/electric.sh
EXTRA_DIST += tests/shell/batteries.py

# Dispatch by the user's program

libmodels_a_SOURCES += \
	src/policy/program.c src/policy/program_link.c \
	src/policy/program_link.h src/policy/program_reply.c \
	src/policy/program_reply.h
taxisim_SOURCES += src/cli/program.c
dist_examples_SCRIPTS = man/examples/nearest.py

SHELL_TESTS += tests/shell/program.sh
CLEANFILES += tests/fuzz/replies
EXTRA_DIST += tests/fuzz/replies.c tests/fuzz/reply_seeds \
	tests/shell/auditor.py tests/shell/promises.py

fuzz-replies: config.h
	$(MKDIR_P) tests/fuzz fuzz-corpus/replies
	$(FUZZ_CC) -g -O1 -fsanitize=fuzzer,address,undefined \
	    -fno-sanitize-recover=all -I. $(AM_CPPFLAGS) -o tests/fuzz/replies \
	    $(srcdir)/tests/fuzz/replies.c \
	    $(srcdir)/src/policy/program_reply.c $(LIBS)
	tests/fuzz/replies -max_total_time=$(FUZZ_SECONDS) -max_len=256 \
	    -artifact_prefix=fuzz-corpus/ fuzz-corpus/replies \
	    $(srcdir)/tests/fuzz/reply_seeds
