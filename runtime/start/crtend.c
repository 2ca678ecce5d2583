/* Ends every program. An entry of length 0 ends the call frame information. */
#if defined __linux__ && !defined __ARM_EABI__
__attribute__((used, section(".eh_frame"))) static const int last_entry = 0;
#endif
