libmodels_a_SOURCES += \
	src/travel/centres.c src/travel/centres.h \
	src/travel/coordinates.c \
	src/travel/curve.c src/travel/curve.h \
	src/travel/gaps.c src/travel/gaps.h \
	src/travel/layout.c src/travel/layout.h \
	src/travel/link_checks.c \
	src/travel/locator.c src/travel/locator.h \
	src/travel/matrix.c \
	src/travel/models.h \
	src/travel/network.c src/travel/network.h \
	src/travel/outside.c src/travel/outside.h \
	src/travel/pairs.c src/travel/pairs.h \
	src/travel/plane.c src/travel/plane.h \
	src/travel/plane_fit.c \
	src/travel/regions.c src/travel/regions.h \
	src/travel/rides.c src/travel/rides.h \
	src/travel/search.c \
	src/travel/spot.h \
	src/travel/travel.c src/travel/travel.h \
	src/travel/zone_plane.c src/travel/zone_plane.h \
	src/travel/zones.c \
	src/travel/roads/digraph.c src/travel/roads/digraph.h \
	src/travel/roads/drive.c \
	src/travel/roads/finder.c src/travel/roads/finder.h \
	src/travel/roads/flood.c src/travel/roads/flood.h \
	src/travel/roads/hierarchy.c src/travel/roads/hierarchy.h \
	src/travel/roads/labels.c \
	src/travel/roads/landmarks.c src/travel/roads/landmarks.h \
	src/travel/roads/learn.c src/travel/roads/learn.h \
	src/travel/roads/lessons.c src/travel/roads/lessons.h \
	src/travel/roads/linked.c \
	src/travel/roads/memo.c \
	src/travel/roads/nearby.c \
	src/travel/roads/pace.c src/travel/roads/pace.h \
	src/travel/roads/roadmap.c src/travel/roads/roadmap.h \
	src/travel/roads/roads.c src/travel/roads/roads.h \
	src/travel/roads/router.c src/travel/roads/router.h \
	src/travel/roads/scatter.c src/travel/roads/scatter.h \
	src/travel/roads/sketch.c src/travel/roads/sketch.h \
	src/travel/roads/streets.c \
	src/travel/roads/vicinity.c src/travel/roads/vicinity.h
