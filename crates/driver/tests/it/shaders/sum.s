// Adds up the words at s[0:1] until one is zero, and adds the total to the word at s[2:3].
.text
  v_mov_b32 v0, s0
  v_mov_b32_e32 v1, s1
  v_mov_b32 v4, 0
NEXT:
  FLAT_LOAD_DWORD_NSS v2, v[0:1] glc slc
  FLAT_LOAD_DWORDX2_NSS v[6:7], v[0:1]
  WAIT_FOR_MEMORY
  V_CMP_EQ_U32 0, v2
  s_cbranch_vccnz DONE
  V_ADD_CO_U32 v4, v2, v4
  V_ADD_CO_U32 v0, 4, v0
  V_ADD_CO_CI_U32 v1, 0, v1
  V_CMP_LT_U32 0x12345, v4
  s_cbranch_vccz NEXT
DONE:
  v_mov_b32 v0, s2
  v_mov_b32 v1, s3
.if (.amdgcn.gfx_generation_number >= 12)
  FLAT_ATOMIC_ADD_NSS v5, v[0:1], v4 scope:SCOPE_DEV th:TH_ATOMIC_RETURN
.else
  FLAT_ATOMIC_ADD_NSS v5, v[0:1], v4 glc
.endif
  v_cvt_f32_i32 v5, v5
  v_sqrt_f32 v5, v5
  v_mul_f32 v5, -0.5, v5
  v_exp_f32 v5, v5
  FLAT_STORE_DWORD_NSS v[0:1], v5 slc
  s_endpgm
