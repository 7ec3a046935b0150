int base_answer(void);
int base_extra(void);
extern int base_table[];
