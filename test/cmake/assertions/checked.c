#ifdef NDEBUG
#error assertions are off
#endif
int checked;
