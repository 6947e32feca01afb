local lists = {}

--- The items for which `test` holds, in order.
---@generic T
---@param items T[]
---@param test fun(item: T): boolean
---@return T[]
function lists.filter(items, test)
    local kept = {}
    for _, item in ipairs(items) do
        if test(item) then
            kept[#kept + 1] = item
        end
    end
    return kept
end

return lists
