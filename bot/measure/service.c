#include "bot/measure/service.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bot/process/interrupt.h"
#include "report/render/figures.h"

static struct sockaddr_in loopback(unsigned port)
{
    return (struct sockaddr_in){ .sin_family = AF_INET,
                                 .sin_port = htons((uint16_t)port),
                                 .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
}

/* 0 when there is none. */
static unsigned find_free_port(void)
{
    struct sockaddr_in address = loopback(0);
    int holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (holder < 0)
        return 0;
    if (bind(holder, (struct sockaddr *)&address, sizeof address) == 0)
        getsockname(holder, (struct sockaddr *)&address, &(socklen_t){ sizeof address });
    close(holder);
    return ntohs(address.sin_port);
}

static bool connects(const void *address, socklen_t size)
{
    int client = socket(((const struct sockaddr *)address)->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (client < 0)
        return false;
    bool connected = connect(client, address, size) == 0;
    close(client);
    return connected;
}

/* "localhost" is either address. */
static bool accepts_connections(unsigned port)
{
    struct sockaddr_in old = loopback(port);
    struct sockaddr_in6 new = { .sin6_family = AF_INET6,
                                .sin6_port = old.sin_port,
                                .sin6_addr = IN6ADDR_LOOPBACK_INIT };
    return connects(&old, sizeof old) || connects(&new, sizeof new);
}

static void give_port(const Service *service, Script *script)
{
    g_autofree char *port = g_strdup_printf("%u", service->port);
    script->spec.env = g_environ_setenv(script->spec.env, "BENCHBOT_PORT", port, true);
}

static bool is_ready(const Service *service, const Build *build, const Suite *suite, double left_s)
{
    if (!suite->ready)
        return accepts_connections(service->port);
    g_auto(Script) script = { 0 };
    script_init(&script, build, suite, NULL, SCRIPT_LAUNCHES, suite->ready);
    give_port(service, &script);
    script.beside = service->server;
    script.spec.timeout_s = left_s;
    scripts_run(&script, 1);
    return !script.result.failure;
}

char *service_start(Service *service, const Build *build, const Suite *suite, const char *command, WatchLevel watch)
{
    script_init(&service->script, build, suite, NULL, SCRIPT_LAUNCHES, command);
    service->port = find_free_port();
    if (service->port == 0)
        return g_strdup("there is no free loopback port for the service");
    give_port(service, &service->script);
    service->script.spec.watch = watch;
    service->server = background_start(&service->script.spec, &service->script.result);

    double limit_s = MIN(suite->ready_timeout_s, suite->timeout_s), left_s = 0;
    g_autoptr(GTimer) timer = g_timer_new();
    while (background_wait(service->server, suite->ready ? 0.025 : 0.005) && !interrupt_pending() &&
           (left_s = limit_s - g_timer_elapsed(timer, NULL)) > 0)
        if (is_ready(service, build, suite, left_s))
            return NULL;
    g_autofree char *limit = figure_duration(limit_s);
    return g_strdup_printf("the service was not ready after %s; check %s, or raise 'ready-timeout'", limit,
                           suite->ready ? "its 'ready' command" : "that it listens on BENCHBOT_PORT");
}

static GArray *list_processes(const Service *service)
{
    pid_t leader = service->server ? background_wait(service->server, 0) : 0;
    return leader ? procfs_family(leader, NULL) : g_array_new(false, false, sizeof(pid_t));
}

void service_attach(Service *service, Script *script)
{
    g_autoptr(GArray) processes = list_processes(service);
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < processes->len; i++)
        g_string_append_printf(list, "%s%d", i > 0 ? "," : "", g_array_index(processes, pid_t, i));
    script->spec.env = g_environ_setenv(script->spec.env, "BENCHBOT_SERVICE_PIDS", list->str, true);
    give_port(service, script);
    script->beside = service->server;
    service->before = procfs_usage(processes);
}

char *service_stop(Service *service, const Suite *suite)
{
    if (!service->server)
        return NULL;
    g_autoptr(GArray) processes = list_processes(service);
    service->after = procfs_usage(processes);
    /* The load may have seen its end before we were told. */
    if (processes->len == 0)
        background_wait(service->server, 1);
    background_stop(g_steal_pointer(&service->server));
    g_autofree char *failure = script_failure(&service->script, suite, "service");
    const ChildResult *result = &service->script.result;
    bool just_left = failure && result->exited && result->status == 0;
    return just_left ? g_strconcat(failure, "; it must stay in the foreground until it is stopped", NULL)
                     : g_steal_pointer(&failure);
}

void service_clear(Service *service)
{
    script_clear(&service->script);
}

void service_hide_port(const Service *service, GString *text)
{
    static const char *const hosts[] = { "127.0.0.1", "localhost", "[::1]" };
    for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++) {
        g_autofree char *address = g_strdup_printf("%s:%u", hosts[i], service->port),
                        *fixed = g_strconcat(hosts[i], ":PORT", NULL);
        g_string_replace(text, address, fixed, 0);
    }
}

bool service_add_usage(const Service *service, const char *whole, ResultSet *results, GError **error)
{
    Reading reading = { .name = whole, .group = whole, .secondary = true, .sample_count = 1 };
    double requests = 0;
    for (unsigned i = 0; i < results->results->len; i++) {
        const Result *load = results->results->pdata[i];
        requests += load->primary ? load->timing.iterations : 0;
        if (load->primary && !whole)
            reading = (Reading){ load->name,        load->family,     load->group, .params = load->params,
                                 .secondary = true, .sample_count = 1 };
    }
    /* In a launch of a fixed length, a quicker server can spend more. So only its time for each request can decide. */
    double cpu_ns = (service->after.cpu_ns - service->before.cpu_ns) / MAX(1, requests);
    Reading cpu = reading, memory = reading;
    cpu.metric = requests > 0 ? METRIC_SERVER_REQUEST_CPU : METRIC_SERVER_CPU;
    cpu.unit = "ns";
    cpu.samples = &cpu_ns;
    memory.metric = METRIC_SERVER_MEMORY;
    memory.unit = "B";
    memory.samples = &service->after.peak_bytes;
    return !reading.name || !(cpu_ns > 0) ||
           (result_set_add(results, &cpu, error) && result_set_add(results, &memory, error));
}
