libmodels_a_SOURCES += \
	src/input/links.c src/input/links.h src/input/osm.c src/input/osm.h \
	src/input/osm_tags.c src/input/osm_tags.h \
	src/travel/roads/digraph.c src/travel/roads/digraph.h \
	src/travel/roads/finder.c \
	src/travel/roads/finder.h src/travel/roads/flood.c \
	src/travel/roads/flood.h src/travel/roads/hierarchy.c \
	src/travel/roads/hierarchy.h src/travel/roads/labels.c \
	src/travel/roads/roadmap.c src/travel/roads/roadmap.h \
	src/travel/roads/router.c src/travel/roads/router.h

tests_unit_run_SOURCES += tests/unit/roads.c tests/unit/roads.h \
	tests/unit/router.c

EXTRA_PROGRAMS += tests/bench/router
tests_bench_router_LDADD = libmodels.a libtaxisim.a
