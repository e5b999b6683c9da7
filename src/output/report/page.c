#include "config.h"

#include "output/report/page.h"

#include "output/escape.h"

/* Series use Okabe and Ito's palette, which the colour-blind can tell apart. */
static const char style[] =
    "body{font:16px/1.5 "
    "system-ui,sans-serif;color:#1b1f23;background:#fff;max-width:52rem;"
    "margin:0 auto;padding:1.5rem 1rem;overflow-wrap:break-word;"
    "print-color-adjust:exact;-webkit-print-color-adjust:exact}\n"
    "h1{font-size:1.6rem;line-height:1.25;margin:0 0 .75rem}\n"
    "h2{font-size:1.1rem;margin:2.25rem 0 .4rem;break-after:avoid}\n"
    "figure{margin:0;padding-bottom:1px;break-inside:avoid}\n"
    "figcaption,.unit,.keys,footer{font-size:.85rem;color:#515a63}\n"
    ".unit,.keys{margin:.2rem 0}.along{text-align:center}\n"
    ".keys span{display:inline-block;margin-right:.9rem}\n"
    ".keys svg{margin-right:.35rem;vertical-align:-1px}\n"
    "dl{display:grid;grid-template-columns:max-content minmax(0,1fr);gap:.3rem "
    "1rem}\n"
    "dt{color:#515a63}dd{margin:0}\n"
    "pre{white-space:pre-wrap;background:#f3f5f7;padding:.75rem;font-size:."
    "85rem}\n"
    ".table{overflow-x:auto;margin:1rem 0}\n"
    "table{border-collapse:collapse;width:100%;font-size:.9rem;font-variant-"
    "numeric:tabular-nums}\n"
    "th,td{text-align:right;padding:.3rem .5rem;border-bottom:1px solid "
    "#e1e5e9}\n"
    "th:first-child,td:first-child{text-align:left}td+td{white-space:nowrap}\n"
    "svg{overflow:visible;fill:currentColor}\n"
    ".plot{display:block;width:calc(100% - 76px);margin:20px 20px 26px 56px}\n"
    ".map{display:block;width:100%;max-width:36rem;margin:.5rem "
    "auto;background:#f7f8fa}\n"
    ".map circle{stroke:#0005;stroke-width:.5}\n"
    "text{font-size:12px;fill:#515a63}.tick{text-anchor:middle}\n"
    ".row{text-anchor:end}\n"
    ".note{fill:#1b1f23;font-weight:600;paint-order:stroke;stroke:#fff;stroke-"
    "width:3}\n"
    ".badge{font-size:14px;font-weight:700}\n"
    ".grid{stroke:#e1e5e9}.rule{stroke:#1b1f23;stroke-dasharray:4 3}\n"
    ".line{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round;"
    "vector-effect:non-scaling-stroke}.faint{opacity:.2}\n"
    ".i0{color:#0072b2}.i1{color:#e69f00}.i2{color:#009e73}.i3{color:#a33800}."
    "i4{color:#56b4e9}"
    ".i5{color:#cc79a7}.i6{color:#1b1f23}.i7{color:#8b949e}.i8{color:#d5dbe1}\n"
    ".i9{color:#dbe9f4}.i10{color:#fdd58a}.i11{color:#f08c2e}.i12{color:#"
    "b23c17}.i13{color:#4d1208}\n"
    ".i1 .line,.i5 .line{stroke-dasharray:7 3}.i2 .line,.i7 "
    ".line{stroke-dasharray:2 3}"
    ".i3 .line,.i4 .line{stroke-dasharray:9 3 2 3}\n"
    "@media(max-width:30rem){h1{font-size:1.3rem}.spare{display:none}"
    "dl{font-size:.9rem;column-gap:.6rem}table{font-size:.8rem}"
    "th,td{padding:.3rem}td+td{white-space:normal}}\n"
    "@media print{body{font-size:11pt;padding:0}tr{break-inside:avoid}}\n";

static void put_element(FILE *out, const char *tag, const char *text)
{
    fprintf(out, "<%s>", tag);
    put_html(out, text);
    fprintf(out, "</%s>\n", tag);
}

void page_begin(FILE *out, const char *answer, const char *rest)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" "
          "content=\"width=device-width,initial-scale=1\">\n",
          out);
    put_element(out, "title", answer);
    fprintf(out, "<style>\n%s</style></head>\n<body><main>\n", style);
    put_element(out, "h1", answer);
    if (rest)
        page_paragraph(out, rest);
}

void page_heading(FILE *out, const char *text)
{
    put_element(out, "h2", text);
}

void page_paragraph(FILE *out, const char *text)
{
    put_element(out, "p", text);
}

void page_notes(FILE *out, const struct record *notes)
{
    fputs("<dl>\n", out);
    for (size_t i = 0; i < notes->count; i++) {
        put_element(out, "dt", notes->fields[i].key);
        put_element(out, "dd", notes->fields[i].value);
    }
    fputs("</dl>\n", out);
}

void page_row(FILE *out, const struct words cells[], size_t count,
              bool is_header)
{
    if (count == 0) {
        fputs("</table></div>\n", out);
        return;
    }
    fputs(is_header ? "<div class=\"table\"><table>\n<tr>" : "<tr>", out);
    for (size_t i = 0; i < count; i++)
        put_element(out, is_header ? "th" : "td", cells[i].text);
    fputs("</tr>\n", out);
}

void page_end(FILE *out, const char *command, const struct record *settings,
              const struct record *notes)
{
    page_heading(out, "Command");
    put_element(out, "pre", command);
    if (settings) {
        page_heading(out, "Settings");
        page_notes(out, settings);
    }
    if (notes) {
        page_heading(out, "Input, rows set aside and assumptions");
        page_notes(out, notes);
    }
    fputs("</main><footer>" PACKAGE_STRING "</footer></body></html>\n", out);
}
