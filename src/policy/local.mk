libmodels_a_SOURCES += \
	src/policy/batch.c \
	src/policy/bookings.c \
	src/policy/candidates.c src/policy/candidates.h \
	src/policy/charging.c src/policy/charging.h \
	src/policy/demand.c \
	src/policy/districts.c src/policy/districts.h \
	src/policy/fifo.c \
	src/policy/homing.c \
	src/policy/insertion.c src/policy/insertion.h \
	src/policy/long_rides.c \
	src/policy/lull.c \
	src/policy/matching.c src/policy/matching.h \
	src/policy/nearest.c \
	src/policy/pool.c \
	src/policy/program.c \
	src/policy/program_link.c src/policy/program_link.h \
	src/policy/program_reply.c src/policy/program_reply.h \
	src/policy/reservations.c src/policy/reservations.h \
	src/policy/rules.c src/policy/rules.def src/policy/rules.h \
	src/policy/shares.c \
	src/policy/stay.c \
	src/policy/threshold.c
