int user_start(void *context);

int main(void) { return user_start(0); }
