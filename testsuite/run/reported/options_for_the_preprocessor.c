// FLAGS: -Wp,-DWIDTH=80,-DSPARE,-USPARE -Xpreprocessor -DHEIGHT=24 -D DEPTH -DGONE -UGONE '-DAREA(w,h)=w*h' -include limits.h
/* Distributions' build flags hand options to the preprocessor in all of these ways. */
#if defined SPARE || defined GONE
#error -U was lost
#endif

int main(void) { return AREA(WIDTH, HEIGHT) * DEPTH * CHAR_BIT != 15360; }
