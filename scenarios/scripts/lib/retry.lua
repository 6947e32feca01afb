--- Calls `attempt` until it gives true, and waits twice as long after each failure.
---@param most integer
---@param attempt fun(): boolean, any
---@return any result What the attempt that held gave besides.
---@return string[] reasons Why each earlier one failed.
return function(most, attempt)
    local reasons = {}
    for count = 1, most do
        local held, result = attempt()
        if held then
            return result, reasons
        end
        reasons[count] = result
        hexis.log.warn(("attempt %d failed: %s"):format(count, result))
        hexis.wait(0.5 * 2 ^ (count - 1))
    end
    error(("all %d attempts failed: %s"):format(most, table.concat(reasons, ", ")), 2)
end
