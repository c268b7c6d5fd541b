// Cuts a huge function into pieces. Much of LLVM takes time quadratic in the size of a function or a block.

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

using namespace llvm;

// Blocks and calls give the register allocator more to do than other instructions.
static unsigned weight_of(const Instruction &one) {
  auto *call = dyn_cast<CallInst>(&one);
  bool calls_function = call && !isa<IntrinsicInst>(call) && !call->isInlineAsm();
  return one.isTerminator() || calls_function ? 24 : 1;
}

static unsigned weight_of(const BasicBlock &block) {
  return sum_of(map_range(block, [](const Instruction &one) { return weight_of(one); }), 0u);
}

extern "C" unsigned clbc_weight(LLVMValueRef function) {
  return sum_of(map_range(*unwrap<Function>(function), [](const BasicBlock &block) { return weight_of(block); }), 0u);
}

static void split_heavy_blocks(Function &function, unsigned heaviest) {
  SmallVector<Instruction *> cuts;
  for (BasicBlock &block : function) {
    unsigned weight = 0;
    for (Instruction &one : block) {
      weight += weight_of(one);
      if (weight > heaviest && !isa<PHINode, AllocaInst>(one)) {
        cuts.push_back(&one);
        weight = 0;
      }
    }
  }
  // From the end, so that each instruction moves once.
  for (Instruction *cut : reverse(cuts))
    cut->getParent()->splitBasicBlock(cut);
}

// A block and all that it dominates have a single entry. Returns the heads of such regions, inner ones first.
static SmallVector<BasicBlock *> choose_heads(Function &function, unsigned piece) {
  DominatorTree tree(function);
  DenseMap<DomTreeNode *, unsigned> weights;
  SmallVector<BasicBlock *> heads;
  for (DomTreeNode *node : post_order(tree.getRootNode())) {
    unsigned weight = weight_of(*node->getBlock());
    for (DomTreeNode *child : node->children())
      weight += weights[child];
    if (weight >= piece && node != tree.getRootNode()) {
      heads.push_back(node->getBlock());
      weight = 0;
    }
    weights[node] = weight;
  }
  return heads;
}

extern "C" void clbc_outline(LLVMValueRef handle, unsigned piece) {
  Function &function = *unwrap<Function>(handle);
  // Inlining leaves variables among the code, and a piece would take them along.
  BasicBlock &entry = function.getEntryBlock();
  for (Instruction &one : make_early_inc_range(entry))
    if (auto *variable = dyn_cast<AllocaInst>(&one); variable && variable->isStaticAlloca() && variable != &entry.front())
      variable->moveBefore(entry.begin());
  split_heavy_blocks(function, piece / 4);
  for (BasicBlock *head : choose_heads(function, piece)) {
    DominatorTree tree(function);
    SmallVector<BasicBlock *> region;
    tree.getDescendants(head, region);
    CodeExtractor extractor(region, &tree);
    if (Function *outlined = extractor.extractCodeRegion(CodeExtractorAnalysisCache(function))) {
      outlined->removeFnAttr(Attribute::AlwaysInline);
      outlined->addFnAttr(Attribute::NoInline);
    }
  }
}
