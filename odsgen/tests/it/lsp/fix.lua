-- Waits for the file's one error, takes its fix, and saves once the error is gone.
local function wait_for(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), "no " .. count .. " errors")
end

wait_for(1)
local fault = vim.diagnostic.get(0)[1]
assert(vim.fn.getline(fault.lnum + 1):sub(fault.col + 1, fault.end_col) == "$rsh")
vim.api.nvim_win_set_cursor(0, { fault.lnum + 1, fault.col })
vim.ui.select = function(items, _, choose) choose(items[1]) end
vim.lsp.buf.code_action()
wait_for(0)
vim.cmd("wq")
