bin_PROGRAMS = taxisim

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = src/cli/completion/taxisim

taxisim_CFLAGS = $(SOURCE_CFLAGS) $(LTO_CFLAGS)
taxisim_LDFLAGS = $(LTO_LDFLAGS)
taxisim_LDADD = libmodels.a libtaxisim.a
taxisim_SOURCES = \
	src/cli/arguments.c \
	src/cli/cmd_bound.c \
	src/cli/cmd_classic.c \
	src/cli/cmd_generate.c \
	src/cli/cmd_merge.c \
	src/cli/cmd_run.c \
	src/cli/cmd_shifts.c \
	src/cli/cmd_size.c \
	src/cli/cmd_sweep.c \
	src/cli/commands.h \
	src/cli/complain.c src/cli/complain.h \
	src/cli/convert.c src/cli/convert.h \
	src/cli/guess.c src/cli/guess.h \
	src/cli/help.c src/cli/help.h \
	src/cli/job.c src/cli/job.h \
	src/cli/load.c \
	src/cli/main.c \
	src/cli/meter.c src/cli/meter.h \
	src/cli/options.c src/cli/options.h \
	src/cli/outfile.c src/cli/outfile.h \
	src/cli/period.c \
	src/cli/plugs.c \
	src/cli/program.c \
	src/cli/settings.c \
	src/cli/trips.c
