#include "middle/analysis/dominators.h"

#include <utility>

namespace prism::ir {
namespace {

constexpr uint32_t none = UINT32_MAX;

/// Vertices are numbered as the depth-first search met them.
struct Vertex {
  uint32_t semidominator;
  uint32_t least;            ///< The vertex with the least semidominator on the way to `ancestor`.
  uint32_t ancestor = none;  ///< In the forest of finished vertices.
  uint32_t dominator = 0;
  uint32_t bucket = none;  ///< The first vertex that this one semidominates.
  uint32_t next_in_bucket = none;
};

/// The vertex with the least semidominator on the path from `start` up to, but without, the root of its tree.
uint32_t find_least(std::vector<Vertex>& vertices, uint32_t start) {
  if (vertices[start].ancestor == none) return start;
  SmallVector<uint32_t, 32> path;
  for (uint32_t at = start; vertices[vertices[at].ancestor].ancestor != none; at = vertices[at].ancestor) {
    path.push_back(at);
  }
  for (; !path.empty(); path.pop_back()) {
    Vertex& vertex = vertices[path.back()];
    const Vertex& above = vertices[vertex.ancestor];
    if (vertices[above.least].semidominator < vertices[vertex.least].semidominator) vertex.least = above.least;
    vertex.ancestor = above.ancestor;
  }
  return vertices[start].least;
}

}  // namespace

Dominators::Dominators(const Function& function, const ControlFlow& flow) : nodes_(function.block_count()) {
  find_parents(flow);
  number(flow);
}

void Dominators::find_parents(const ControlFlow& flow) {
  const auto visits = flow.search_order();
  const auto count = static_cast<uint32_t>(visits.size());
  std::vector<Vertex> vertices(count);
  for (uint32_t index = 0; index < count; ++index) {
    vertices[index].semidominator = vertices[index].least = index;
    nodes_[visits[index].block].preorder = index;
  }
  for (uint32_t index = count - 1; index > 0; --index) {
    Vertex& vertex = vertices[index];
    for (const Predecessor& predecessor : flow.predecessors(visits[index].block)) {
      const uint32_t least = find_least(vertices, preorder(predecessor.block));
      vertex.semidominator = std::min(vertex.semidominator, vertices[least].semidominator);
    }
    vertex.next_in_bucket = std::exchange(vertices[vertex.semidominator].bucket, index);
    const uint32_t parent = vertex.ancestor = visits[index].parent;
    for (uint32_t at = std::exchange(vertices[parent].bucket, none); at != none; at = vertices[at].next_in_bucket) {
      const uint32_t least = find_least(vertices, at);
      vertices[at].dominator = vertices[least].semidominator < vertices[at].semidominator ? least : parent;
    }
  }
  for (uint32_t index = 1; index < count; ++index) {
    Vertex& vertex = vertices[index];
    if (vertex.dominator != vertex.semidominator) vertex.dominator = vertices[vertex.dominator].dominator;
    nodes_[visits[index].block].parent = visits[vertex.dominator].block;
  }
}

void Dominators::number(const ControlFlow& flow) {
  const auto order = flow.reverse_postorder();
  // A subtree's place is first counted back from the end of its parent's, whose size is not known yet.
  for (size_t index = order.size() - 1; index > 0; --index) {
    Node& node = nodes_[order[index]];
    nodes_[node.parent].size += node.size;
    node.preorder = nodes_[node.parent].size - 1;
  }
  tree_order_.resize(order.size());
  for (BlockId block : order) {
    Node& node = nodes_[block];
    node.preorder = node.parent ? subtree_end(node.parent) - node.preorder : 0;
    tree_order_[node.preorder] = block;
  }
}

}  // namespace prism::ir
