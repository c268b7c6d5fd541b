/* AMD's ACL compiler interface, version 0.8, as libamdhsacl64.so of clbuiltins provides it.
   Every struct starts with its own size, which also tells its version. */
#ifndef CLBUILTINS_ACL_H
#define CLBUILTINS_ACL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) || defined(__CYGWIN__)
#define ACL_API_ENTRY __stdcall
#else
#define ACL_API_ENTRY
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  ACL_SUCCESS, ACL_ERROR, ACL_INVALID_ARG, ACL_OUT_OF_MEM, ACL_SYS_ERROR, ACL_UNSUPPORTED,
  ACL_ELF_ERROR, ACL_INVALID_FILE, ACL_INVALID_COMPILER, ACL_INVALID_TARGET, ACL_INVALID_BINARY,
  ACL_INVALID_OPTION, ACL_INVALID_TYPE, ACL_INVALID_SECTION, ACL_INVALID_SYMBOL, ACL_INVALID_QUERY,
  ACL_FRONTEND_FAILURE, ACL_INVALID_BITCODE, ACL_LINKER_ERROR, ACL_OPTIMIZER_ERROR,
  ACL_CODEGEN_ERROR, ACL_ISAGEN_ERROR, ACL_INVALID_SOURCE, ACL_LIBRARY_ERROR, ACL_INVALID_SPIR,
  ACL_LWVERIFY_FAIL, ACL_HWVERIFY_FAIL, ACL_SPIRV_LOAD_FAIL, ACL_SPIRV_SAVE_FAIL, ACL_LAST_ERROR
} acl_error;

typedef enum {
  aclError, aclX86, aclAMDIL, aclHSAIL, aclX64, aclHSAIL64, aclAMDIL64, aclLast
} aclDevType;

typedef enum {
  ACL_TYPE_DEFAULT, ACL_TYPE_OPENCL, ACL_TYPE_LLVMIR_TEXT, ACL_TYPE_LLVMIR_BINARY,
  ACL_TYPE_SPIR_TEXT, ACL_TYPE_SPIR_BINARY, ACL_TYPE_AMDIL_TEXT, ACL_TYPE_AMDIL_BINARY,
  ACL_TYPE_HSAIL_TEXT, ACL_TYPE_HSAIL_BINARY, ACL_TYPE_X86_TEXT, ACL_TYPE_X86_BINARY, ACL_TYPE_CG,
  ACL_TYPE_SOURCE, ACL_TYPE_ISA, ACL_TYPE_HEADER, ACL_TYPE_RSLLVMIR_BINARY, ACL_TYPE_SPIRV_BINARY,
  ACL_TYPE_ASM_TEXT, ACL_TYPE_LAST
} aclType;

typedef enum {
  aclBIFVersionError, aclBIFVersion20, aclBIFVersion21, aclBIFVersion30, aclBIFVersion31,
  aclBIFVersionLatest = 4, aclBIFVersionCAL, aclBIFVersionLast
} aclBIFVersion;

typedef enum {
  aclLLVMIR, aclSOURCE, aclILTEXT, aclASTEXT, aclCAL, aclDLL, aclSTRTAB, aclSYMTAB, aclRODATA,
  aclSHSTRTAB, aclNOTES, aclCOMMENT, aclILDEBUG, aclDEBUG_INFO, aclDEBUG_ABBREV, aclDEBUG_LINE,
  aclDEBUG_PUBNAMES, aclDEBUG_PUBTYPES, aclDEBUG_LOC, aclDEBUG_ARANGES, aclDEBUG_RANGES,
  aclDEBUG_MACINFO, aclDEBUG_STR, aclDEBUG_FRAME, aclJITBINARY, aclCODEGEN, aclTEXT, aclINTERNAL,
  aclSPIR, aclHEADER, aclBRIG, aclBRIGxxx1, aclBRIGxxx2, aclBRIGxxx3, aclHSADEBUG, aclKSTATS,
  aclSPIRV, aclLAST
} aclSections;

typedef enum {
  RT_ABI_VERSION, RT_DEVICE_NAME, RT_MEM_SIZES, RT_GPU_FUNC_CAPS, RT_GPU_FUNC_ID, RT_GPU_DEFAULT_ID,
  RT_WORK_GROUP_SIZE, RT_WORK_REGION_SIZE, RT_ARGUMENT_ARRAY, RT_GPU_PRINTF_ARRAY,
  RT_CPU_BARRIER_NAMES, RT_DEVICE_ENQUEUE, RT_KERNEL_INDEX, RT_KERNEL_NAME, RT_KERNEL_NAMES,
  RT_CONTAINS_LLVMIR, RT_CONTAINS_OPTIONS, RT_CONTAINS_BRIG, RT_CONTAINS_HSAIL, RT_CONTAINS_ISA,
  RT_CONTAINS_LOADER_MAP, RT_CONTAINS_SPIR, RT_NUM_KERNEL_HIDDEN_ARGS, RT_CONTAINS_SPIRV,
  RT_WAVES_PER_SIMD_HINT, RT_WORK_GROUP_SIZE_HINT, RT_VEC_TYPE_HINT, RT_LAST_TYPE
} aclQueryType;

typedef enum {
  ARG_TYPE_ERROR, ARG_TYPE_SAMPLER, ARG_TYPE_IMAGE, ARG_TYPE_COUNTER, ARG_TYPE_VALUE,
  ARG_TYPE_POINTER, ARG_TYPE_SEMAPHORE, ARG_TYPE_QUEUE, ARG_TYPE_LAST
} aclArgType;

typedef enum {
  DATATYPE_ERROR, DATATYPE_i1, DATATYPE_i8, DATATYPE_i16, DATATYPE_i32, DATATYPE_i64, DATATYPE_u8,
  DATATYPE_u16, DATATYPE_u32, DATATYPE_u64, DATATYPE_f16, DATATYPE_f32, DATATYPE_f64, DATATYPE_f80,
  DATATYPE_f128, DATATYPE_struct, DATATYPE_union, DATATYPE_event, DATATYPE_opaque, DATATYPE_unknown,
  DATATYPE_LAST
} aclArgDataType;

typedef enum {
  PTR_MT_ERROR, PTR_MT_GLOBAL, PTR_MT_SCRATCH_EMU, PTR_MT_LDS_EMU, PTR_MT_UAV, PTR_MT_CONSTANT_EMU,
  PTR_MT_GDS_EMU, PTR_MT_LDS, PTR_MT_SCRATCH, PTR_MT_CONSTANT, PTR_MT_GDS, PTR_MT_UAV_SCRATCH,
  PTR_MT_UAV_CONSTANT, PTR_MT_LAST
} aclMemoryType;

typedef enum {
  ACCESS_TYPE_ERROR, ACCESS_TYPE_RO, ACCESS_TYPE_WO, ACCESS_TYPE_RW, ACCESS_TYPE_LAST
} aclAccessType;

typedef enum {
  RT_MEM_HW_LOCAL, RT_MEM_SW_LOCAL, RT_MEM_HW_PRIVATE, RT_MEM_SW_PRIVATE, RT_MEM_HW_REGION,
  RT_MEM_SW_REGION, RT_MEM_LAST
} aclGPUMemSizes;

typedef enum {
  RT_RES_UAV, RT_RES_PRI, RT_RES_LDS, RT_RES_GDS, RT_RES_CON, RT_RES_LAST
} aclGPUResource;

/* Bit numbers in aclMetadata.gpuCaps. */
typedef enum {
  RT_COMPILER_WRITE, RT_DATA_SECTION, RT_WGS, RT_LIMIT_WGS, RT_PACKED_REGS, RT_64BIT_ABI, RT_PRINTF,
  RT_ARENA_UAV, RT_LRP_MEM, RT_INDEX_TEMPS, RT_WRS, RT_GWS, RT_SWGWS
} aclGPUCaps;

/* Bit numbers in aclDevCaps.flags[0]. */
typedef enum {
  capError, capFMA, capImageSupport, capSaveSOURCE, capSaveLLVMIR, capSaveCG, capSaveEXE,
  capSaveAMDIL, capSaveHSAIL, capEncrypted, capSaveDISASM, capSaveAS, capSaveSPIR
} compDeviceCaps;

typedef enum {
  BINARY_TYPE_ELF = 1, BINARY_TYPE_LLVM = 2, BINARY_TYPE_SPIRV = 4
} aclBinaryImageType;

/* `message` need not end in a NUL. */
typedef void (*aclLogFunction)(const char *message, size_t size);
/* NULL means malloc and free. */
typedef void *(*AllocFunc)(size_t size);
typedef void (*FreeFunc)(void *memory);

typedef struct aclCompiler aclCompiler;

typedef struct {
  size_t struct_size;
  aclDevType arch_id;
  uint32_t chip_id;
} aclTargetInfo;

/* `elfclass` is 1 for ELF32 and 2 for ELF64. `bitness` is the byte order; 1 is little-endian. */
typedef struct {
  size_t struct_size;
  uint32_t elfclass, bitness;
  const char *temp_file;
  uint32_t kernelArgAlign;
} aclBinaryOptions_0_8;

typedef struct {
  size_t struct_size;
  uint32_t elfclass, bitness;
  const char *temp_file;
  uint32_t kernelArgAlign;
  AllocFunc alloc;
  FreeFunc dealloc;
} aclBinaryOptions;

typedef struct {
  size_t struct_size;
  const char *clLib, *feLib, *optLib, *linkLib, *cgLib, *beLib, *scLib;
} aclCompilerOptions_0_8;

typedef struct {
  size_t struct_size;
  const char *clLib, *feLib, *optLib, *linkLib, *cgLib, *beLib, *scLib;
  AllocFunc alloc;
  FreeFunc dealloc;
} aclCompilerOptions;

typedef struct {
  size_t struct_size;
  uint32_t flags[4], encryptCode;
} aclDevCaps;

typedef struct {
  size_t struct_size;
  aclTargetInfo target;
  void *bin, *options;
  aclBinaryOptions_0_8 binOpts;
  aclDevCaps caps;
} aclBinary_0_8;

typedef struct {
  size_t struct_size;
  aclTargetInfo target;
  void *bin, *options;
  aclBinaryOptions binOpts;
  aclDevCaps caps;
} aclBinary;

/* A list of these ends with one whose struct_size is 0. */
typedef struct {
  size_t struct_size, argNameSize, typeStrSize;
  const char *argStr, *typeStr;
  union {
    struct { uint32_t ID, isKernelDefined, value; } sampler;
    struct {
      uint32_t resID, cbNum, cbOffset;
      aclAccessType type;
      bool is2D, is1D, isArray, isBuffer;
    } image;
    struct { uint32_t is32bit, resID, cbNum, cbOffset; } counter;
    struct { uint32_t resID, cbNum, cbOffset; } sema;
    struct {
      uint32_t numElements, cbNum, cbOffset;
      aclArgDataType data;
    } value;
    struct {
      uint32_t numElements, cbNum, cbOffset, bufNum, align;
      aclArgDataType data;
      aclMemoryType memory;
      aclAccessType type;
      bool isVolatile, isRestrict, isPipe;
    } pointer;
    struct {
      uint32_t numElements, cbNum, cbOffset;
      aclArgDataType data;
      aclMemoryType memory;
    } queue;
  } arg;
  aclArgType type;
  bool isConst;
} aclArgData;

/* A list of these ends with one whose struct_size is 0. */
typedef struct {
  size_t struct_size;
  uint32_t ID;
  size_t numSizes, fmtStrSize;
  uint32_t *argSizes;
  const char *fmtStr;
} aclPrintfFmt;

/* The head of a kernel's metadata symbol, where its pointers are NULL. */
typedef struct {
  size_t struct_size, data_size;
  uint32_t major, minor, revision, gpuCaps, funcID, gpuRes[5];
  size_t wgs[3];
  uint32_t wrs[3];
  size_t kernelNameSize, deviceNameSize, mem[6], numArgs, numPrintf;
  aclArgData *args;
  aclPrintfFmt *printf;
  const char *kernelName, *deviceName;
  bool enqueue_kernel;
  uint32_t kernel_index, numHiddenKernelArgs;
  size_t wavesPerSimdHint, wsh[3], vecTypeHintSize;
  const char *vth;
} aclMetadata;

/* Each `acl_error *` may be NULL. */
aclTargetInfo ACL_API_ENTRY aclGetTargetInfo(const char *arch, const char *device, acl_error *);
const char *ACL_API_ENTRY aclGetErrorString(acl_error);

aclCompiler *ACL_API_ENTRY aclCompilerInit(aclCompilerOptions *, acl_error *);
acl_error ACL_API_ENTRY aclCompilerFini(aclCompiler *);
/* Valid until the compiler's next aclCompile, aclLink or aclDisassemble. */
const char *ACL_API_ENTRY aclGetCompilerLog(aclCompiler *);

/* `struct_version` is sizeof(aclBinary) or sizeof(aclBinary_0_8). */
aclBinary *ACL_API_ENTRY aclBinaryInit(size_t struct_version, const aclTargetInfo *,
                                       const aclBinaryOptions *, acl_error *);
aclBinary *ACL_API_ENTRY aclReadFromMem(const void *image, size_t size, acl_error *);
aclBinary *ACL_API_ENTRY aclReadFromFile(const char *path, acl_error *);
aclBinary *ACL_API_ENTRY aclCreateFromBinary(const aclBinary *, aclBIFVersion);
aclBIFVersion ACL_API_ENTRY aclBinaryVersion(const aclBinary *);
acl_error ACL_API_ENTRY aclBinaryFini(aclBinary *);
/* The image outlives the binary. Free it with aclFreeMem or binOpts.dealloc. */
acl_error ACL_API_ENTRY aclWriteToMem(aclBinary *, void **image, size_t *size);
acl_error ACL_API_ENTRY aclWriteToFile(aclBinary *, const char *path);
acl_error ACL_API_ENTRY aclFreeMem(aclBinary *, void *image);
/* `kinds` is a mask of aclBinaryImageType. */
bool ACL_API_ENTRY aclValidateBinaryImage(const void *image, size_t size, unsigned kinds);

/* Inserted bytes are copied. Extracted bytes are valid until the binary changes. */
acl_error ACL_API_ENTRY aclInsertSection(aclCompiler *, aclBinary *, const void *data, size_t size,
                                         aclSections);
const void *ACL_API_ENTRY aclExtractSection(aclCompiler *, const aclBinary *, size_t *size,
                                            aclSections, acl_error *);
acl_error ACL_API_ENTRY aclRemoveSection(aclCompiler *, aclBinary *, aclSections);
acl_error ACL_API_ENTRY aclInsertSymbol(aclCompiler *, aclBinary *, const void *data, size_t size,
                                        aclSections, const char *symbol);
const void *ACL_API_ENTRY aclExtractSymbol(aclCompiler *, const aclBinary *, size_t *size,
                                           aclSections, const char *symbol, acl_error *);
acl_error ACL_API_ENTRY aclRemoveSymbol(aclCompiler *, aclBinary *, aclSections, const char *symbol);

/* With NULL `data`, stores the size needed. Otherwise `*size` is the buffer's capacity. */
acl_error ACL_API_ENTRY aclQueryInfo(aclCompiler *, const aclBinary *, aclQueryType,
                                     const char *kernel, void *data, size_t *size);
acl_error ACL_API_ENTRY aclDbgAddArgument(aclCompiler *, aclBinary *, const char *kernel,
                                          const char *name, bool by_value);

acl_error ACL_API_ENTRY aclCompile(aclCompiler *, aclBinary *, const char *options, aclType from,
                                   aclType to, aclLogFunction);
acl_error ACL_API_ENTRY aclLink(aclCompiler *, aclBinary *destination, unsigned count,
                                aclBinary **libraries, aclType mode, const char *options,
                                aclLogFunction);
acl_error ACL_API_ENTRY aclDisassemble(aclCompiler *, aclBinary *, const char *kernel,
                                       aclLogFunction);

#ifdef __cplusplus
}
#endif

#endif
