/* A build tool: write-reference MAN_PAGE SCHEMA */
#include "bot/error.h"
#include "bot/log.h"
#include "bot/reference/reference.h"

int main(int argc, char **argv)
{
    g_autofree char *man_page = reference_man_page();
    g_autofree char *schema = reference_schema();
    g_autoptr(GError) error = NULL;
    if (argc == 3 && output_text(argv[1], man_page, &error) && output_json(argv[2], schema, &error))
        return EXIT_DONE;
    log_error("%s", error ? error->message : "name the man page and the schema to write");
    return EXIT_FAILED;
}
