/* An idle taxi waits where its last ride ended. */
#include "config.h"

#include "policy/rules.h"

static const char *obstacle(const struct settings *settings)
{
    (void)settings;
    return "idle taxis gather where rides end, too far from new riders; "
           "try --reposition demand";
}

const struct rule stay_rule = {
    .setting = SETTING_REPOSITION,
    .name = "stay",
    .assumption = "no repositioning",
    .obstacle = obstacle,
};
