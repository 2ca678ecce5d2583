#include "testsuite/races/plain_threads.h"
