kowaza_add_sources(kowaza_core
    big.c big_multiply.c big_read.c big_write.c digit_store.c digits.c field.c
    grouping.c kernels.c limbs.c multiply.c pages.c parallel.c plain_file.c scanner.c score.c
    score_text.c strip.c transform.c
    kernels/arm_neon.c kernels/plain.c kernels/x86_avx2.c kernels/x86_avx512.c)
