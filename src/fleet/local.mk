libmodels_a_SOURCES += \
	src/fleet/arrivals.c src/fleet/arrivals.h \
	src/fleet/available.c \
	src/fleet/battery.c src/fleet/battery.h \
	src/fleet/charger.c \
	src/fleet/distance.c src/fleet/distance.h \
	src/fleet/duty.c src/fleet/duty.h \
	src/fleet/electric.c src/fleet/electric.h \
	src/fleet/energy.c src/fleet/energy.h \
	src/fleet/fleet.h \
	src/fleet/groups.c src/fleet/groups.h \
	src/fleet/ledger.c src/fleet/ledger.h \
	src/fleet/metrics.def \
	src/fleet/observer.h \
	src/fleet/odometer.c \
	src/fleet/period.c src/fleet/period.h \
	src/fleet/plan.c \
	src/fleet/profile.c src/fleet/profile.h \
	src/fleet/range.c \
	src/fleet/recorded.c src/fleet/recorded.h \
	src/fleet/request.h \
	src/fleet/requests.c src/fleet/requests.h \
	src/fleet/rest.c \
	src/fleet/result.h \
	src/fleet/riders.c \
	src/fleet/room.c src/fleet/room.h \
	src/fleet/rule.h \
	src/fleet/scenario.h \
	src/fleet/schedule.c \
	src/fleet/settings.def src/fleet/settings.h \
	src/fleet/shift.c \
	src/fleet/simulate.c src/fleet/simulate.h \
	src/fleet/sites.c src/fleet/sites.h \
	src/fleet/state.h \
	src/fleet/states.def \
	src/fleet/tables.c \
	src/fleet/taxi.c \
	src/fleet/view.c src/fleet/view.h
