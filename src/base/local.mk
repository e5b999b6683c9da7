libmodels_a_SOURCES += \
	src/base/ascii.h \
	src/base/calendar.c src/base/calendar.h \
	src/base/failure.c src/base/failure.h \
	src/base/geo.h \
	src/base/graph.c src/base/graph.h \
	src/base/keymap.c src/base/keymap.h \
	src/base/memory.c src/base/memory.h \
	src/base/minheap.c src/base/minheap.h \
	src/base/order.c src/base/order.h \
	src/base/progress.h \
	src/base/quantity.h \
	src/base/select.h \
	src/base/words.c src/base/words.h
