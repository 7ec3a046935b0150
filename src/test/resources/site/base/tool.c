#include <stdio.h>

int main(void) { return puts("#define GREETING \"hello\"") < 0; }
