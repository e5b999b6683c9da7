libmodels_a_SOURCES += \
	src/input/box.h \
	src/input/cell.h \
	src/input/cells.c \
	src/input/city.c src/input/city.h \
	src/input/clean.c \
	src/input/cleaning.h \
	src/input/clock.c \
	src/input/columns.c src/input/columns.h \
	src/input/containers.c src/input/containers.h \
	src/input/converter.c src/input/converter.h \
	src/input/csv.c src/input/csv.h \
	src/input/cursor.h \
	src/input/dates.c \
	src/input/demand.c src/input/demand.h \
	src/input/extent.c \
	src/input/header.c \
	src/input/hours.c src/input/hours.h \
	src/input/links.c src/input/links.h \
	src/input/moment.c \
	src/input/names.c src/input/names.h \
	src/input/number.c \
	src/input/osm.c src/input/osm.h \
	src/input/osm_tags.c src/input/osm_tags.h \
	src/input/physics.c \
	src/input/placed.c src/input/placed.h \
	src/input/placeholders.c src/input/placeholders.h \
	src/input/places.c \
	src/input/readings.c src/input/readings.h \
	src/input/repair.c \
	src/input/repeats.c \
	src/input/roster.c src/input/roster.h \
	src/input/settle.c src/input/settle.h \
	src/input/settle_order.c \
	src/input/settle_times.c \
	src/input/sort.c \
	src/input/source.c src/input/source.h \
	src/input/spelled.c src/input/spelled.h \
	src/input/stations.c src/input/stations.h \
	src/input/status.c \
	src/input/swaps.c src/input/swaps.h \
	src/input/table.c src/input/table.h \
	src/input/time_checks.c \
	src/input/times.c \
	src/input/timezone.c src/input/timezone.h \
	src/input/trip_reader.h \
	src/input/trips.c \
	src/input/units.c src/input/units.h \
	src/input/unread.c \
	src/input/values.h \
	src/input/weekdays.c src/input/weekdays.h \
	src/input/wkt.c src/input/wkt.h \
	src/input/word.h \
	src/input/zone_file.c \
	src/input/zone_finder.c src/input/zone_finder.h \
	src/input/zones.c src/input/zones.h
