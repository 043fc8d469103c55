-- The twin of shared_trees.zel.
local Node = {}
Node.__index = Node

function Node.new(key, parent)
  return setmetatable({ key = key, parent = parent, left = false, right = false }, Node)
end

function Node:first()
  local node = self
  while node.left do node = node.left end
  return node
end

function Node:successor()
  if self.right then return self.right:first() end
  local node = self
  while node.parent and node.parent.right == node do node = node.parent end
  return node.parent
end

local Tree = {}
Tree.__index = Tree

function Tree.new()
  return setmetatable({ root = false, size = 0 }, Tree)
end

function Tree:insert(key)
  local parent, node = false, self.root
  while node do
    if key == node.key then return end
    parent = node
    if key < node.key then node = node.left else node = node.right end
  end
  node = Node.new(key, parent)
  if not parent then
    self.root = node
  elseif key < parent.key then
    parent.left = node
  else
    parent.right = node
  end
  self.size = self.size + 1
end

function Tree:has(key)
  local node = self.root
  while node do
    if key == node.key then return true end
    if key < node.key then node = node.left else node = node.right end
  end
  return false
end

local state, total = 1, 0
for _ = 1, 60 do
  local tree = Tree.new()
  for _ = 1, 5000 do
    state = state * 48271 % 2147483647
    tree:insert(state % 20000)
  end
  for key = 1, 2000 do
    if tree:has(key) then total = total + 1 end
  end
  local node = tree.root:first()
  while node do
    total = total + node.key
    node = node:successor()
  end
  total = total + tree.size
end
print(total)
