// One spelling for instructions that differ between generations.
.text

.macro V_ADD_CO_U32 vdst, src0, vsrc1
  .if (.amdgcn.gfx_generation_number >= 10)
    v_add_co_u32 \vdst, vcc_lo, \src0, \vsrc1
  .elseif (.amdgcn.gfx_generation_number == 9)
    v_add_co_u32 \vdst, vcc, \src0, \vsrc1
  .elseif (.amdgcn.gfx_generation_number == 8)
    v_add_u32 \vdst, vcc, \src0, \vsrc1
  .else
    v_add_i32 \vdst, vcc, \src0, \vsrc1
  .endif
.endm

.macro V_ADD_CO_CI_U32 vdst src0 vsrc1
  .if (.amdgcn.gfx_generation_number >= 10)
    v_add_co_ci_u32 \vdst, vcc_lo, \src0, \vsrc1, vcc_lo
  .elseif (.amdgcn.gfx_generation_number >= 9)
    v_addc_co_u32 \vdst, vcc, \src0, \vsrc1, vcc
  .else
    v_addc_u32 \vdst, vcc, \src0, \vsrc1, vcc
  .endif
.endm

.macro COMPARE how, src0, vsrc1
  .if (.amdgcn.gfx_generation_number < 10)
    \how vcc, \src0, \vsrc1
  .else
    \how vcc_lo, \src0, \vsrc1
  .endif
.endm
.macro V_CMP_LT_U32 src0, vsrc1
  COMPARE v_cmp_lt_u32, \src0, \vsrc1
.endm
.macro V_CMP_EQ_U32 src0, vsrc1
  COMPARE v_cmp_eq_u32, \src0, \vsrc1
.endm

// A flat access that bypasses the caches. gfx6 has no flat addressing.
.macro UNCACHED how, first, second, arg0, arg1
  .if (.amdgcn.gfx_generation_number >= 12)
    \how \first, \second scope:SCOPE_SYS
  .elseif (.amdgcn.gfx_generation_number == 9 && .amdgcn.gfx_generation_minor >= 4)
    \how \first, \second nt sc1 sc0
  .elseif (.amdgcn.gfx_generation_number >= 7)
    \how \first, \second \arg0 \arg1
  .endif
.endm
.macro FLAT_LOAD_DWORD_NSS vdst, vaddr, arg0, arg1
  UNCACHED flat_load_dword, \vdst, \vaddr, \arg0, \arg1
.endm
.macro FLAT_LOAD_DWORDX2_NSS vdst, vaddr, arg0, arg1
  UNCACHED flat_load_dwordx2, \vdst, \vaddr, \arg0, \arg1
.endm
.macro FLAT_STORE_DWORD_NSS vaddr, vsrc, arg0, arg1
  UNCACHED flat_store_dword, \vaddr, \vsrc, \arg0, \arg1
.endm

.macro FLAT_ATOMIC_ADD_NSS vdst, vaddr, vsrc, arg0, arg1
  .if (.amdgcn.gfx_generation_number == 9 && .amdgcn.gfx_generation_minor >= 4)
    flat_atomic_add \vdst, \vaddr, \vsrc nt sc1 sc0
  .elseif (.amdgcn.gfx_generation_number >= 7)
    flat_atomic_add \vdst, \vaddr, \vsrc \arg0 \arg1
  .endif
.endm

.macro WAIT_FOR_MEMORY
  .if (.amdgcn.gfx_generation_number >= 12)
    s_wait_loadcnt 0
    s_wait_storecnt 0
    s_wait_kmcnt 0
  .else
    s_waitcnt vmcnt(0) & lgkmcnt(0)
    .if (.amdgcn.gfx_generation_number == 10 || .amdgcn.gfx_generation_number == 11)
      s_waitcnt_vscnt null, 0
    .endif
  .endif
.endm
