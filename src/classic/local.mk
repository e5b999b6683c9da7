libmodels_a_SOURCES += \
	src/classic/classic.c src/classic/classic.h \
	src/classic/pyrandom.c src/classic/pyrandom.h
