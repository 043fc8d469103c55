-- Edits scripts in a Neovim that was set up by the manual's lines. `.ci/editors` runs it.

local function lines() return vim.api.nvim_buf_get_lines(0, 0, -1, true) end

local function soon(what, holds)
  assert(vim.wait(30000, holds, 20), what .. ", in:\n" .. table.concat(lines(), "\n"))
end

local function go_to(row, text)
  vim.api.nvim_win_set_cursor(0, { row, assert(lines()[row]:find(text, 1, true)) - 1 })
end

local function ask(method)
  local place = vim.lsp.util.make_position_params(0, "utf-16")
  place.options = { tabSize = 4, insertSpaces = true }
  return vim.lsp.buf_request_sync(0, "textDocument/" .. method, place, 30000)[1].result
end

local function answers(method, words)
  local answer = vim.inspect(ask(method))
  assert(answer:find(words, 1, true), method .. " lacks " .. words .. ": " .. answer)
end

local function edit()
  vim.fn.writefile({ "# Draws a square.", "function square(side) { repeat 4 { forward side } }" }, "žluté tvary.zel")
  vim.fn.writefile({ 'use "žluté tvary.zel"', "délka=50", 'print "🐢"; sqare(délka)', 'save "x", "ran.txt"' }, "main.zel")
  vim.cmd("edit main.zel")

  soon("The mistake is marked", function() return #vim.diagnostic.get(0) == 1 end)
  local mistake = vim.diagnostic.get(0)[1]
  assert(lines()[mistake.lnum + 1]:sub(mistake.col + 1, mistake.end_col) == "sqare", vim.inspect(mistake))

  go_to(3, "sqare")
  vim.ui.select = function(fixes, _, choose) choose(fixes[1]) end
  vim.lsp.buf.code_action()
  soon("The quick fix mends it", function()
    return lines()[3] == 'print "🐢"; square(délka)' and #vim.diagnostic.get(0) == 0
  end)

  go_to(3, "are(")
  answers("hover", "Draws a square.")
  answers("completion", '"square"')
  answers("documentSymbol", "délka")
  go_to(3, "délka")
  answers("signatureHelp", "side")

  vim.lsp.buf.rename("strana")
  soon("Both places are renamed", function()
    return lines()[2] == "strana=50" and lines()[3] == 'print "🐢"; square(strana)'
  end)

  vim.lsp.util.apply_text_edits(ask("formatting"), vim.api.nvim_get_current_buf(), "utf-16")
  assert(lines()[2] == "strana = 50", lines()[2])

  go_to(3, "square")
  vim.lsp.buf.definition()
  soon("The definition is opened", function()
    return vim.fn.expand("%:t") == "žluté tvary.zel" and vim.fn.line(".") == 2
  end)

  vim.api.nvim_buf_set_lines(0, -1, -1, true, { 'print("half' })
  soon("Half-typed text is marked", function() return #vim.diagnostic.get(0) > 0 end)
  assert(vim.fn.filereadable("ran.txt") == 0, "The server has run the script.")
end

local went_well, complaint = pcall(edit)
print(went_well and "Neovim and the server understand each other.\n" or complaint .. "\n")
vim.cmd(went_well and "quitall!" or "cquit")
