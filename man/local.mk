dist_man_MANS = \
	man/taxisim-speed.7 \
	man/taxisim-travel.7 \
	man/taxisim-trips.5 \
	man/taxisim.1 \
	man/taxisim.3 \
	man/taxisim.7

examplesdir = $(docdir)/examples
dist_examples_SCRIPTS = man/examples/nearest.py
dist_examples_DATA = \
	man/examples/bank.c \
	man/examples/callbacks.c \
	man/examples/car_wash.c \
	man/examples/cinema.c \
	man/examples/gas_station.c \
	man/examples/machine_shop.c \
	man/examples/mm1.c

check_PROGRAMS += \
	man/examples/bank \
	man/examples/callbacks \
	man/examples/car_wash \
	man/examples/cinema \
	man/examples/gas_station \
	man/examples/machine_shop \
	man/examples/mm1
