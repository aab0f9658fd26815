// Closing the last window unloads the graphics driver, and LeakSanitizer would then take all that
// the driver's own variables pointed to for leaks.
#ifdef __SANITIZE_ADDRESS__
extern "C" int dlclose(void* /*library*/) noexcept { return 0; }
#endif
