lib_LIBRARIES = libtaxisim.a
include_HEADERS = src/engine/taxisim.h

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = src/engine/taxisim.pc

libtaxisim_a_CFLAGS = $(SOURCE_CFLAGS) $(ENGINE_CFLAGS)
libtaxisim_a_SOURCES = \
	src/engine/agenda.c src/engine/agenda.h \
	src/engine/annotate.h \
	src/engine/context.c src/engine/context.h \
	src/engine/event.c \
	src/engine/exceptions.h \
	src/engine/fiber.c \
	src/engine/heap.c src/engine/heap.h \
	src/engine/interval.c \
	src/engine/level.c \
	src/engine/overflow.c \
	src/engine/pool.c src/engine/pool.h \
	src/engine/process.c \
	src/engine/random.c \
	src/engine/replicate.c \
	src/engine/resource.c \
	src/engine/sample.c \
	src/engine/scheduler.c \
	src/engine/sim.c src/engine/sim.h \
	src/engine/stack.c src/engine/stack.h \
	src/engine/store.c \
	src/engine/tally.c \
	src/engine/taxisim.h \
	src/engine/wait.c src/engine/wait.h \
	src/engine/want.c \
	src/engine/ziggurat.h
