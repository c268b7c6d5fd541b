/* Checks the C API, as C and as C++, and prints each selector's libraries' sizes. */
#include <assert.h>
#include <clbuiltins.h>
#include <stdio.h>
#include <string.h>

static void list(const char *name, LibrarySelector selector) {
  LibraryDescriptor libraries[MAX_NUM_LIBRARY_DESCS] = {{NULL, 7}};
  int count = -1;
#ifdef __cplusplus
  int status = amd::getLibDescs(selector, libraries, count);
  static_assert(amd::GPU_Library_HSAIL == 16 && amd::MAX_NUM_LIBRARY_DESCS == 11, "");
#else
  int status = getLibDescs(selector, libraries, &count);
#endif
  assert(status == 0 || (status == 1 && count == -1 && libraries[0].size == 7));
  printf("%d %s", (int)selector, name);
  for (int i = 0; i < count; ++i) {
    assert(memcmp(libraries[i].start, "BC\xc0\xde", 4) == 0);
    printf(" %zu", libraries[i].size);
  }
  printf("\n");
}

int main(void) {
#define LIST(name, value) list(#name, name);
  CLBUILTINS_SELECTORS(LIST)

  LibraryDescriptor controls[MAX_NUM_LIBRARY_DESCS];
  int count = 0;
  assert(getLibDescs(GPU_Library_SI, NULL, &count) == 1);
  assert(getLibDescs(GPU_Library_SI, controls, (int *)NULL) == 1);
  assert(clbuiltins_control_descs(NULL, 0, 0, controls, &count) == 1);
  assert(clbuiltins_control_descs("cypress", 0, 0, controls, &count) == 1);
  assert(clbuiltins_control_descs("gfx1030", 0, 3, controls, &count) == 1);
  assert(clbuiltins_control_descs("gfx1030", 1 << 20, 0, controls, &count) == 1 && count == 0);
  assert(!clbuiltins_plan_new("host", CLBUILTINS_ACCURACY_PRECISE | CLBUILTINS_ACCURACY_FAST, 0));
  assert(strstr(clbuiltins_last_error(), "more than one accuracy"));
  assert(!clbuiltins_plan_new("cypress", CLBUILTINS_ACCURACY_REPRODUCIBLE, 0));
  assert(strstr(clbuiltins_last_error(), "has no double"));
  assert(clbuiltins_control_descs("gfx1030", CLBUILTINS_ACCURACY_REPRODUCIBLE, 0, controls, &count) == 1);
  assert(strstr(clbuiltins_last_error(), "clbuiltins_plan_new"));

  const struct { const char *target; unsigned options; int place; const char *module; } accuracies[] = {
      {"gfx1030", CLBUILTINS_ACCURACY_FAST, 4, "oclc_unsafe_math_on"},
      {"gfx1030", CLBUILTINS_ACCURACY_PRECISE | CLBUILTINS_UNSAFE_MATH, 4, "oclc_unsafe_math_off"},
      {"gfx1030", CLBUILTINS_ACCURACY_REPRODUCIBLE, 0, "reproducible.gcn"},
      {"sm_80", CLBUILTINS_ACCURACY_FAST, 0, "fast.gpugen.nvptx64"},
      {"sm_80", CLBUILTINS_UNSAFE_MATH, 0, "fast.gpugen.nvptx64"},
      {"sm_80", CLBUILTINS_ACCURACY_PRECISE | CLBUILTINS_UNSAFE_MATH, 0, "gpucommon.nvptx64"}};
  for (int i = 0; i < 6; ++i) {
    clbuiltins_plan *plan = clbuiltins_plan_new(accuracies[i].target, accuracies[i].options, 0);
    assert(!strcmp(plan->module_names[accuracies[i].place], accuracies[i].module));
    clbuiltins_plan_free(plan);
  }

  const struct { unsigned option; const char *module; } options[] = {
      {CLBUILTINS_DENORMS_ARE_ZERO, "oclc_daz_opt_on"},
      {CLBUILTINS_UNSAFE_MATH, "oclc_unsafe_math_on"},
      {CLBUILTINS_FINITE_ONLY, "oclc_finite_only_on"},
      {CLBUILTINS_CORRECTLY_ROUNDED_SQRT, "oclc_correctly_rounded_sqrt_on"},
      {CLBUILTINS_WAVEFRONTSIZE64, "oclc_wavefrontsize64_on"}};
  for (int i = 0; i < 5; ++i) {
    clbuiltins_plan *plan = clbuiltins_plan_new("gfx1030", options[i].option, 4);
    assert(clbuiltins_control_descs("gfx1030", options[i].option, 4, controls, &count) == 0);
    assert(plan->module_count == 3u + count && !plan->module_names[plan->module_count]);
    assert(memcmp(plan->modules + 3, controls, count * sizeof *controls) == 0);
    assert(!strcmp(plan->module_names[3 + i], options[i].module) && plan->code_object_version == 4);
    clbuiltins_plan_free(plan);
  }

  assert(!clbuiltins_plan_new(NULL, 0, 0) && !clbuiltins_plan_new("\xff", 0, 0));
  assert(!clbuiltins_plan_new("gfx9O0", 0, 0) && strstr(clbuiltins_last_error(), "gfx900"));
  clbuiltins_plan *plan = clbuiltins_plan_new("gfx90a:xnack+", 0, 0);
  assert(plan->selector == GPU_Library_HSAIL && !strcmp(plan->triple, "amdgcn-amd-amdhsa"));
  assert(!strcmp(plan->cpu, "gfx90a") && !strcmp(plan->features, "+xnack") && plan->clang_args[0]);
  assert(strstr(plan->clang_prelude, "__gfx90a__"));

  assert(!clbuiltins_signature_new(NULL, "sin(float)") && !clbuiltins_signature_new(plan, NULL));
  assert(!clbuiltins_signature_new(plan, "sin(flaot)") && strstr(clbuiltins_last_error(), "`flaot`"));
  clbuiltins_signature *id = clbuiltins_signature_new(plan, "get_global_id(unsigned dimension)");
  assert(!strcmp(id->symbol, "_Z13get_global_idj") && !strcmp(id->text, "get_global_id(uint)"));

  const char *symbols[] = {id->symbol, "nothing", NULL};
  assert(!clbuiltins_cut_new(NULL, symbols, 1) && !clbuiltins_cut_new(plan, NULL, 1));
  assert(!clbuiltins_cut_new(plan, symbols, 3));
  clbuiltins_cut_free(clbuiltins_cut_new(plan, NULL, 0));
  clbuiltins_cut *cut = clbuiltins_cut_new(plan, symbols, 2);
  assert(cut->bitcode.size < plan->modules[0].size);
  clbuiltins_plan_free(plan);
  assert(memcmp(cut->bitcode.start, "BC\xc0\xde", 4) == 0);
  assert(!strcmp(cut->undefined[0], "nothing") && !cut->undefined[1]);
  clbuiltins_cut_free(cut);
  clbuiltins_signature_free(id);
  clbuiltins_signature_free(NULL);

  plan = clbuiltins_plan_new("CPU64_Library_AVX2", CLBUILTINS_LIBM | CLBUILTINS_ACCURACY_PRECISE, 0);
  assert(!strcmp(plan->selector_name, "CPU64_Library_AVX2"));
  assert(!strcmp(plan->module_names[clbuiltins_find_symbol(plan, "_Z3sinDv8_f")], "avx2.x86-64"));
  assert(clbuiltins_find_symbol(plan, "sinf") == -1 && clbuiltins_find_symbol(NULL, "x") == -1);
  assert(!clbuiltins_symbols_new(NULL) && !clbuiltins_mappings_new(NULL));
  clbuiltins_symbols *all = clbuiltins_symbols_new(plan);
  assert(strcmp(all->names[0], all->names[1]) < 0 && clbuiltins_find_symbol(plan, all->names[999]) >= 0);
  clbuiltins_symbols_free(all);

  assert(!clbuiltins_math_symbol_new(NULL, "sin", 0) && !clbuiltins_math_symbol_new(plan, NULL, 0));
  assert(!clbuiltins_math_symbol_new(plan, "sinl", 0) && strstr(clbuiltins_last_error(), "sinl"));
  clbuiltins_math_symbol *sine = clbuiltins_math_symbol_new(plan, "sinf", 8);
  clbuiltins_mappings *mappings = clbuiltins_mappings_new(plan);
  count = 0;
  for (const clbuiltins_mapping *row = mappings->rows; row < mappings->rows + mappings->count; ++row)
    if (!strcmp(row->scalar, "llvm.sin.f32") && row->lanes == 8)
      count += !strcmp(row->vector, sine->symbol) && !strcmp(row->abi_prefix, "_ZGV_LLVM_N8v");
  assert(count == 1 && !sine->is_instruction);
  const char *math[] = {sine->symbol, "exp", "_ZGVdN4v_log"};
  cut = clbuiltins_cut_new(plan, math, 3);
  assert(!cut->undefined[0]);
  clbuiltins_cut_free(cut);
  clbuiltins_mappings_free(mappings);
  clbuiltins_math_symbol_free(sine);
  clbuiltins_plan_free(plan);
  clbuiltins_cut_free(NULL);
  clbuiltins_plan_free(NULL);
  return 0;
}
