-- Reads the options of a call. One that the call does not know is an error, and never passed over.
local options = {}

local LARGEST = 32000000

--- In place of a default: the kind of an option that has none.
---@alias Kind {kind: string}
options.NUMBER, options.FLAG, options.TEXT = {kind = "number"}, {kind = "boolean"}, {kind = "string"}
options.LIST, options.ANY = {kind = "table"}, {kind = "any"}
options.LIMIT = {kind = "limit"} -- a number, of which a negative one is the same as none

local PHRASES = {
    number = "a number that is not negative", limit = "a number", boolean = "true or false",
    string = "a string", table = "a list",
}

-- A look-up's result may be passed as a position, so its fields are no options.
local DESCRIPTIVE = {}
for _, key in ipairs({
    "x", "y", "z", "id", "name", "label", "type", "type_id", "health", "max_health",
    "box", "aim", "aim_point", "is_sneaking", "is_air", "is_solid", "block_name", "side", "score",
    "needs_jump",
}) do
    DESCRIPTIVE[key] = true
end

--- A `distance` is meant as an option, unless it is beside a field that only a look-up writes.
---@param given table
---@param key any
---@return boolean
local function is_descriptive(given, key)
    local is_found = given.is_solid ~= nil or given.box or given.aim or given.aim_point
    return given.x and (DESCRIPTIVE[key] or key == "distance" and is_found)
end

---@param call string
---@param key any
---@param problem string
function options.refuse(call, key, problem)
    core.fail(('hexis.%s: the option "%s" %s'):format(call, tostring(key), problem))
end

---@param call string
---@param key any
---@param known table<string, any>
local function refuse_unknown(call, key, known)
    local names = {}
    for name in pairs(known) do
        names[#names + 1] = name
    end
    local meant = core.suggest(tostring(key), names)
    options.refuse(call, key, meant and ('is unknown; did you mean "%s"?'):format(meant)
        or "is unknown; it takes " .. (#names > 0 and table.concat(names, ", ") or "none"))
end

---@param call string
---@param key string
---@param value any
---@param usual any
---@return any
local function check(call, key, value, usual)
    local kind = type(usual) == "table" and usual.kind or type(usual)
    local is_number = type(value) == "number" and value == value
    if is_number and (kind == "limit" or (kind == "number" and value >= 0)) then
        return value >= 0 and math.min(value, LARGEST) or nil
    elseif kind ~= "any" and (kind ~= type(value) or kind == "number") then
        options.refuse(call, key, "must be " .. PHRASES[kind])
    end
    return value
end

--- Later tables count over earlier ones. The first may be a position, or the name of a place.
---@param call string Its name, less "hexis."
---@param known table<string, number|boolean|string|Kind> The default of each option.
---@param ... table|string|nil
---@return table
function options.read(call, known, ...)
    local read = {}
    for key, usual in pairs(known) do
        if type(usual) ~= "table" then
            read[key] = usual
        end
    end
    for place = 1, select("#", ...) do
        local given = select(place, ...)
        if type(given) == "table" then
            for key, value in pairs(given) do
                if known[key] ~= nil then
                    read[key] = check(call, key, value, known[key])
                elseif not is_descriptive(given, key) then
                    refuse_unknown(call, key, known)
                end
            end
        elseif given ~= nil and not (place == 1 and type(given) == "string") then
            core.fail(("hexis.%s takes a table of options, and this is %s"):format(call, type(given)))
        end
    end
    return read
end

--- An argument that is a finite number, or `usual` in place of none.
---@param value any
---@param what string
---@param usual? number
---@return number
function options.number(value, what, usual)
    if value == nil and usual then
        return usual
    elseif type(value) ~= "number" or value ~= value then
        core.fail(what .. " must be a number")
    end
    return math.max(-LARGEST, math.min(value, LARGEST))
end

---@param call string
---@param key string
---@param value string
---@param choices string[]
function options.choose(call, key, value, choices)
    for _, choice in ipairs(choices) do
        if value == choice then
            return
        end
    end
    options.refuse(call, key, ('cannot be "%s"; it is one of %s'):format(value, table.concat(choices, ", ")))
end

--- All the names under these keys: each holds a name, a table with an `id`, or a list of names.
---@param call string
---@param read table
---@param keys string[]
---@return string[]
function options.names(call, read, keys)
    local names = {}
    for _, key in ipairs(keys) do
        local value = read[key]
        for _, name in ipairs(type(value) ~= "table" and {value} or value.id and {value.id} or value) do
            if type(name) ~= "string" then
                options.refuse(call, key, "must be a name, or a list of names")
            end
            names[#names + 1] = name
        end
    end
    return names
end

--- The positions under a key that the call needs.
---@param call string
---@param read table
---@param key string
---@return Point[]
function options.positions(call, read, key)
    local positions = {}
    for i, item in ipairs(read[key] or options.refuse(call, key, "must be a list of positions")) do
        positions[i] = core.position(item)
    end
    return positions
end

return options
