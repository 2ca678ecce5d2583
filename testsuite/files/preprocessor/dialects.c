/* RUN(GNU): prismcc -E -P %s */
/* RUN(OLD): prismcc -E -P -std=c89 %s */
/* RUN(NEW): prismcc -E -P -std=c23 %s */
#define u prefix
#define caf\u00e9 coffee
"??!" __STDC_VERSION__ linux u"" café
/*
GNU: "??!" 201710L 1 u"" coffee
OLD: "|" __STDC_VERSION__ linux prefix ""
NEW: "??!" 202311L linux u"" coffee
*/
