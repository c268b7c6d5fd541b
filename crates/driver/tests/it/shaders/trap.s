// A trap handler that raises an interrupt, steps past the trap and returns.
.text
  s_getreg_b32 ttmp2, hwreg(HW_REG_STATUS)
  s_bitcmp0_b32 ttmp2, 3
  s_cbranch_scc1 RESUME
  s_movk_i32 ttmp3, (.amdgcn.gfx_generation_minor | 0x40) - .amdgcn.gfx_generation_stepping
  s_lshr_b32 m0, ttmp3, 1
  s_nop 0
  s_sendmsg sendmsg(MSG_INTERRUPT)
.if (.amdgcn.gfx_generation_number >= 11)
  s_sendmsg_rtn_b32 ttmp3, sendmsg(MSG_RTN_GET_DOORBELL)
.endif
.if (.amdgcn.gfx_generation_number < 12)
  s_setreg_b32 hwreg(HW_REG_TRAPSTS), ttmp3
  .if (.amdgcn.gfx_generation_number == 9)
    s_mov_b32 flat_scratch_lo, -1
    global_store_dword v[0:1], v2, off offset:16
    s_dcache_wb
  .elseif (.amdgcn.gfx_generation_number == 8)
    ds_gws_init v0 offset:4 gds
  .endif
.else
  s_getreg_b32 ttmp3, hwreg(HW_REG_EXCP_FLAG_PRIV)
.endif
  s_load_dword s4, s[0:1], 0x10
  WAIT_FOR_MEMORY
RESUME:
  s_and_b64 exec, exec, vcc
  s_add_u32 ttmp0, ttmp0, 4
  s_addc_u32 ttmp1, ttmp1, 0
  s_and_b32 ttmp1, ttmp1, 0xffff
  s_rfe_b64 ttmp[0:1]
