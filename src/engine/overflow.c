/* Explains a fault in a stack's guard, then passes the signal on. */
#include "config.h"

#include "sim.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIGNAL_STACK_SIZE = 128 * 1024 };

/* Not _Thread_local, whose first use in a plug-in may call malloc. */
struct thread {
    const ts_sim *watched;
    void *signal_stack; /* if it is ours */
};

/* A signal handler takes no argument of ours, so these must be global. */
static pthread_once_t handlers_once = PTHREAD_ONCE_INIT;
static bool installed;
static pthread_key_t thread_key;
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
    const struct thread *thread = pthread_getspecific(thread_key);
    const ts_sim *watched = thread ? thread->watched : NULL;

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

static void forget_thread(void *arg)
{
    struct thread *thread = arg;
    const stack_t none = {.ss_flags = SS_DISABLE};
    stack_t current;

    /* Disabling fails while the stack is in use, as when a handler exits. */
    if (sigaltstack(NULL, &current) != 0 ||
        current.ss_sp != thread->signal_stack || sigaltstack(&none, NULL) == 0)
        free(thread->signal_stack);
    free(thread);
}

static void install_handlers(void)
{
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK};

    if (pthread_key_create(&thread_key, forget_thread) != 0)
        return;
    sigemptyset(&action.sa_mask);
    sigaction(SIGSEGV, &action, &earlier_segv);
    sigaction(SIGBUS, &action, &earlier_bus);
    installed = true;
}

static void restore_handler(int number, const struct sigaction *earlier)
{
    struct sigaction current;

    if (sigaction(number, NULL, &current) == 0 &&
        current.sa_sigaction == on_fault)
        sigaction(number, earlier, NULL);
}

/* After dlclose, neither a signal nor the end of a thread may lead here. */
__attribute__((destructor)) static void uninstall_handlers(void)
{
    if (!installed)
        return;

    struct thread *thread = pthread_getspecific(thread_key);
    restore_handler(SIGSEGV, &earlier_segv);
    restore_handler(SIGBUS, &earlier_bus);
    installed = false;
    pthread_key_delete(thread_key);
    if (thread)
        forget_thread(thread);
}

/* The handler cannot run on the stack that has just run out. */
static struct thread *prepare_thread(void)
{
    struct thread *thread = calloc(1, sizeof *thread);
    stack_t stack;

    if (!thread || pthread_setspecific(thread_key, thread) != 0) {
        free(thread);
        return NULL;
    }
    if (sigaltstack(NULL, &stack) == 0 && stack.ss_flags & SS_DISABLE)
        thread->signal_stack = malloc(SIGNAL_STACK_SIZE);
    if (thread->signal_stack) {
        stack = (stack_t){.ss_sp = thread->signal_stack,
                          .ss_size = SIGNAL_STACK_SIZE};
        sigaltstack(&stack, NULL);
    }
    return thread;
}

const ts_sim *ts_overflow_watch(const ts_sim *sim)
{
    pthread_once(&handlers_once, install_handlers);
    if (!installed)
        return NULL;

    struct thread *thread = pthread_getspecific(thread_key);
    if (!thread)
        thread = prepare_thread();
    if (!thread)
        return NULL;

    const ts_sim *outer = thread->watched;
    thread->watched = sim;
    return outer;
}
