struct __attribute__((scalar_storage_order("big-endian"))) packet {
  int size;
  char *text;
};

int *size_of(struct packet *packet) { return &packet->size; }  // error: cannot take address of scalar with reverse
char **text_of(struct packet *packet) { return &packet->text; }

struct __attribute__((scalar_storage_order("middle-endian"))) odd {  // error: must be 'big-endian' or 'little-endian'
  int size;
};
