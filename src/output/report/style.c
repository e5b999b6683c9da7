#include "config.h"

#include "output/report/style.h"

#include "base/memory.h"

static const char text_style[] =
    "body{font:16px/1.5 system-ui,sans-serif;color:#1b1f23;background:#fff;"
    "max-width:52rem;margin:0 auto;padding:1.25rem 1rem;"
    "overflow-wrap:break-word;"
    "print-color-adjust:exact;-webkit-print-color-adjust:exact}\n"
    "h1{font-size:1.7rem;line-height:1.25;margin:1rem 0}\n"
    "h2{font-size:1.15rem;line-height:1.3;margin:2.25rem 0 .4rem;"
    "break-after:avoid}\n"
    ".n{white-space:nowrap}\n"
    "dl{display:grid;grid-template-columns:max-content minmax(0,1fr);"
    "gap:.3rem 1rem}\n"
    "dt{color:#515a63}dd{margin:0}\n"
    "header dl{font-size:.9rem;line-height:1.35;margin:0;padding-bottom:1rem;"
    "border-bottom:1px solid #d0d6dc}\n"
    ".warning{border:2px solid;padding:.5rem .75rem;font-weight:600}\n"
    ".figures{display:grid;grid-template-columns:repeat(3,minmax(0,1fr));"
    "gap:.5rem;margin:1rem 0;padding:0;list-style:none}\n"
    ".figures li{background:#f3f5f7;border-radius:6px;padding:.6rem .75rem;"
    "font-size:.9rem;line-height:1.3;break-inside:avoid}\n"
    ".figures strong{display:block;font-size:1.6rem;white-space:nowrap}\n"
    ".figures small{display:block;margin-top:.2rem}\n"
    "small,figcaption,.aside,.unit,.keys{font-size:.85rem;color:#515a63}\n"
    /* A shadow on the right shows that there is more to scroll to. */
    ".table{overflow-x:auto;margin:.5rem 0;background:"
    "linear-gradient(270deg,#fff 50%,#fff0) 100%/3rem no-repeat local,"
    "linear-gradient(270deg,#0004,#0000) 100%/1rem no-repeat}\n"
    "table{border-collapse:collapse;width:100%;font-size:.9rem;"
    "line-height:1.3;font-variant-numeric:tabular-nums}\n"
    "th,td{text-align:right;vertical-align:baseline;padding:.4rem .5rem;"
    "border-bottom:1px solid #e1e5e9}\n"
    "th{vertical-align:bottom;border-color:#8b949e}\n"
    "th:first-child,td:first-child{text-align:left;padding-left:0}\n"
    ".aside{margin:.4rem 0}\n"
    "td+td{white-space:nowrap}td small{display:block;font-size:.8rem}\n"
    "footer{margin-top:2.5rem;border-top:1px solid #d0d6dc;font-size:.85rem}\n"
    "footer h2{font-size:1rem;margin-top:1.25rem}\n"
    "pre{white-space:pre-wrap;background:#f3f5f7;padding:.75rem}\n";

static const char chart_style[] =
    "figure{margin:0;padding-bottom:1px;break-inside:avoid}\n"
    ".unit,.keys{margin:.2rem 0}.along{text-align:center}\n"
    ".keys>span{display:inline-block;margin-right:.9rem}\n"
    ".keys svg{margin-right:.35rem;vertical-align:-1px}\n"
    "svg{overflow:visible;fill:currentColor}\n"
    ".plot{display:block;width:calc(100% - 76px);margin:20px 20px 26px 56px}\n"
    ".map{display:block;width:100%;max-width:36rem;margin:.5rem auto;"
    "overflow:hidden;outline:1px solid #e1e5e9}\n"
    ".map path{vector-effect:non-scaling-stroke;stroke-linejoin:round}\n"
    ".map circle,.zones{stroke:#0006;stroke-width:.5;fill-rule:evenodd}\n"
    ".land{fill:#fafafa;stroke:#0003}\n"
    ".pins path{stroke:#1b1f23}"
    ".pins circle{fill:#1b1f23;stroke:#fff;stroke-width:1}\n"
    ".roads{fill:none;stroke:#000;opacity:.2;stroke-width:.5;"
    "pointer-events:none}\n"
    ".roads.main{opacity:.25;stroke-width:1}\n"
    "text{font-size:12px;fill:#515a63}.tick{text-anchor:middle}\n"
    ".row{text-anchor:end}\n"
    ".note{fill:#1b1f23;font-weight:600;paint-order:stroke;stroke:#fff;"
    "stroke-width:3;stroke-linejoin:round}\n"
    ".grid{stroke:#e1e5e9}.rule{stroke:#1b1f23;stroke-dasharray:4 3}\n"
    ".line{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round;"
    "vector-effect:non-scaling-stroke}.faint{opacity:.2}\n"
    ".cross{stroke:#1b1f23;stroke-width:1.5}.narrow{display:none}\n";

static const char media_style[] =
    "@media(min-width:48rem){footer dl:last-of-type"
    "{grid-template-columns:repeat(3,max-content minmax(0,1fr))}}\n"
    "@media(max-width:38rem){h1{font-size:1.3rem}"
    ".spare{display:none}.narrow{display:inline}"
    "dl,header dl{font-size:.85rem;column-gap:.6rem}"
    ".figures{grid-template-columns:repeat(2,minmax(0,1fr))}"
    ".figures li{padding:.5rem .6rem}.figures strong{font-size:1.25rem}"
    "table{font-size:.8rem}th,td{padding:.35rem .25rem}"
    ".cards tr{display:grid;grid-template-columns:repeat(3,1fr);"
    "padding:.4rem 0;border-bottom:1px solid #8b949e}"
    ".cards tr:first-child{display:none}"
    ".cards td{text-align:left;padding:.15rem .5rem .15rem 0;border:0}"
    ".cards td:before{content:attr(data-label);display:block;color:#515a63;"
    "white-space:normal;font-weight:600;font-size:.7rem}}\n"
    "@media print{body{font-size:11pt;padding:0}tr{break-inside:avoid}}\n";

void put_style(FILE *out)
{
    static const char *const colours[] = {
#define INK(id, colour) colour,
#include "output/report/inks.def"
#undef INK
    };
    /* So that curves can be told apart without their colours. */
    static const char *const dashes[] = {"none", "7 3", "2 3", "9 3 2 3"};

    fprintf(out, "<style>\n%s%s", text_style, chart_style);
    for (size_t ink = 0; ink < INK_COUNT; ink++)
        fprintf(out, ".i%zu{color:%s}", ink, colours[ink]);
    for (size_t i = 0; i < SERIES_INKS; i++)
        fprintf(out, ".i%zu .line{stroke-dasharray:%s}", INK_SERIES + i,
                dashes[i % COUNT_OF(dashes)]);
    fprintf(out, "\n%s</style>", media_style);
}
