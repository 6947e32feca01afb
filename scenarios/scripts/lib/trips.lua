local trips = {}

--- Waits for the trip under way, as a script that may be stopped does.
---@return boolean has_arrived
function trips.finish()
    while hexis.navigate.is_navigating() and hexis.script.is_running() do
        hexis.wait(0.05)
    end
    return hexis.navigate.arrived()
end

return trips
