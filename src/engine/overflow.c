/* Explains a fault in a stack's guard, then passes the signal on. */
#include "config.h"

#include "sim.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIGNAL_STACK_SIZE = 128 * 1024 };

/* A signal handler takes no argument of ours, so these must be global. */
static _Thread_local const ts_sim *watched;
static _Thread_local bool thread_prepared;
static pthread_once_t handlers_once = PTHREAD_ONCE_INIT;
static pthread_key_t signal_stack_key;
static struct sigaction earlier_segv, earlier_bus;

/* Safe in a signal handler, which printf is not. */
static char *append_number(char *out, size_t number)
{
    size_t unit = 1;

    while (number / unit >= 10)
        unit *= 10;
    for (; unit > 0; unit /= 10)
        *out++ = (char)('0' + number / unit % 10);
    return out;
}

void ts_overflow_report(const ts_sim *sim)
{
    const size_t kib = (sim->stacks.size + 1023) / 1024;
    char message[256];
    char *end = stpcpy(message, "taxisim: stack overflow: a process needs "
                                "more than its ");

    end = append_number(end, kib);
    end = stpcpy(end, " KiB stack.\nPass a larger size to ts_new(), or raise "
                      "the default with TAXISIM_STACK_KIB=");
    end = append_number(end, 4 * kib);
    *end++ = '\n';
    const ssize_t written =
        write(STDERR_FILENO, message, (size_t)(end - message));
    (void)written;
}

static bool overran(const struct ts_stack *stack, const void *address)
{
    return stack->bottom &&
           (ts_stack_guards(stack, address) ||
            (stack->has_canary && ts_stack_canary_died(stack)));
}

static void on_fault(int number, siginfo_t *info, void *machine)
{
    struct sigaction *earlier =
        number == SIGSEGV ? &earlier_segv : &earlier_bus;
    const struct sigaction action = *earlier;

    if (watched &&
        (overran(&watched->fiber->stack, info->si_addr) ||
         ts_stack_guards(&watched->previous_fiber->stack, info->si_addr)))
        ts_overflow_report(watched);

    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
        sigaction(number, &action, NULL);
        raise(number);
        return;
    }
    if ((unsigned)action.sa_flags & (unsigned)SA_RESETHAND)
        earlier->sa_handler = SIG_DFL;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(number, info, machine);
    else
        action.sa_handler(number);
}

static void free_signal_stack(void *memory)
{
    const stack_t none = {.ss_flags = SS_DISABLE};
    stack_t current;

    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == memory)
        sigaltstack(&none, NULL);
    free(memory);
}

static void install_handlers(void)
{
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK};

    sigemptyset(&action.sa_mask);
    pthread_key_create(&signal_stack_key, free_signal_stack);
    sigaction(SIGSEGV, &action, &earlier_segv);
    sigaction(SIGBUS, &action, &earlier_bus);
}

/* The handler cannot run on the stack that has just run out. */
static void prepare_thread(void)
{
    stack_t stack;

    pthread_once(&handlers_once, install_handlers);
    thread_prepared = true;
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
        return;
    stack = (stack_t){.ss_sp = malloc(SIGNAL_STACK_SIZE),
                      .ss_size = SIGNAL_STACK_SIZE};
    pthread_setspecific(signal_stack_key, stack.ss_sp);
    if (stack.ss_sp)
        sigaltstack(&stack, NULL);
}

const ts_sim *ts_overflow_watch(const ts_sim *sim)
{
    const ts_sim *outer = watched;

    if (!thread_prepared)
        prepare_thread();
    watched = sim;
    return outer;
}
