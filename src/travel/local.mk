libmodels_a_SOURCES += \
	src/input/links.c src/input/links.h src/input/osm.c src/input/osm.h \
	src/input/osm_tags.c src/input/osm_tags.h \
	src/travel/roads/digraph.c src/travel/roads/digraph.h \
	src/travel/roads/drive.c src/travel/roads/finder.c \
	src/travel/roads/finder.h src/travel/roads/flood.c \
	src/travel/roads/flood.h src/travel/roads/hierarchy.c \
	src/travel/roads/hierarchy.h src/travel/roads/labels.c \
	src/travel/roads/landmarks.c src/travel/roads/landmarks.h \
	src/travel/roads/learn.c src/travel/roads/learn.h \
	src/travel/roads/lessons.c src/travel/roads/lessons.h \
	src/travel/roads/linked.c src/travel/roads/nearby.c \
	src/travel/roads/pace.c src/travel/roads/pace.h \
	src/travel/roads/roadmap.c src/travel/roads/roadmap.h \
	src/travel/roads/roads.c src/travel/roads/roads.h \
	src/travel/roads/router.c src/travel/roads/router.h \
	src/travel/roads/scatter.c src/travel/roads/scatter.h \
	src/travel/roads/sketch.c src/travel/roads/sketch.h \
	src/travel/roads/streets.c

tests_unit_run_SOURCES += tests/unit/roads.c tests/unit/roads.h \
	tests/unit/on_roads.c tests/unit/router.c tests/unit/streets.c

EXTRA_PROGRAMS += tests/bench/router
tests_bench_router_LDADD = libmodels.a libtaxisim.a
SHELL_TESTS += tests/shell/roads.sh
EXTRA_DIST += tests/shell/town tests/peers/roads.sh \
	tests/peers/routes.py

FUZZED_FOR_STREETS = $(srcdir)/src/base/*.c $(srcdir)/src/input/*.c \
	$(srcdir)/src/engine/random.c $(srcdir)/src/travel/roads/digraph.c \
	$(srcdir)/src/travel/roads/finder.c \
	$(srcdir)/src/travel/roads/hierarchy.c \
	$(srcdir)/src/travel/roads/labels.c $(srcdir)/src/travel/roads/learn.c \
	$(srcdir)/src/travel/roads/pace.c $(srcdir)/src/travel/roads/roadmap.c \
	$(srcdir)/src/travel/roads/router.c
CLEANFILES += tests/fuzz/streets
EXTRA_DIST += tests/fuzz/streets.c tests/fuzz/street_seeds

fuzz-streets: config.h
	$(MKDIR_P) tests/fuzz fuzz-corpus/streets
	$(FUZZ_CC) -g -O1 -fsanitize=fuzzer,address,undefined \
	    -fno-sanitize-recover=all -I. $(AM_CPPFLAGS) -o tests/fuzz/streets \
	    $(srcdir)/tests/fuzz/streets.c $(FUZZED_FOR_STREETS) $(LIBS)
	tests/fuzz/streets -max_total_time=$(FUZZ_SECONDS) -max_len=1024 \
	    -artifact_prefix=fuzz-corpus/ fuzz-corpus/streets \
	    $(srcdir)/tests/fuzz/street_seeds
