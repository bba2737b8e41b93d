@ A loop timed on paper, with every kind of timing in it. The counter must agree before it is trusted.
@ It returns 90 and takes 7 + 10 * 46 - 2 + 7 = 472 cycles.
        .section .entries, "a"
        .word nothing, timed
        .text
nothing:
        bx      lr
timed:
        push    {r4, r5, lr}            @ 3
        mov     r0, #0                  @ 1
        mov     r1, #10                 @ 1
        mov     r2, #0x100              @ 1
        mov     r5, #3                  @ 1
loop:
        str     r5, [r2]                @ 1
        ldr     r3, [r2]                @ 1
        add     r0, r0, r3              @ 2: waits for a word
        ldrb    r3, [r2]                @ 1
        add     r0, r0, r3, lsl #1      @ 3: waits for a byte; the shift is free
        ldrh    r3, [r2]                @ 1
        mov     r4, r5, lsl r5          @ 2: shifts by a register, and does not wait
        mul     r3, r2, r5              @ 3: a multiplier of one byte
        mul     r3, r5, r2              @ 4: of two
        mvn     r12, #0                 @ 1
        smull   r3, r4, r5, r12         @ 4: -1 is one byte when signed
        umull   r3, r4, r5, r12         @ 7: and four when not
        ldm     r2, {r3, r4}            @ 2
        cmp     r4, #0                  @ 2: waits for the last word
        ldrne   r0, [r2]                @ 1: skipped
        mulne   r0, r5, r2              @ 1: skipped
        bl      nothing                 @ 3, and 3 to return
        subs    r1, r1, #1              @ 1
        bne     loop                    @ 3; 1 the last time
        pop     {r4, r5, pc}            @ 7
