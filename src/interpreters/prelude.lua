-- Makes Lua 5.2 look like the Lua 5.1 of Argo CD, and closes the gaps in the sandbox.
local open_libraries, now = ...
local strings, floor = string, math.floor
local concat, gsub, set_metatable = table.concat, string.gsub, setmetatable
local error, rawget, rawset, tonumber, tostring, type = error, rawget, rawset, tonumber, tostring, type
local length, format = string.len, string.format

function table.getn(list) return #list end
function print() end
-- With nothing collected, the memory limit also bounds how much a script can copy.
collectgarbage("stop")
load, loadstring, loadfile, dofile, collectgarbage = nil

-- A finalizer would run outside the step limit.
function setmetatable(value, metatable)
  if type(metatable) == "table" then rawset(metatable, "__gc", nil) end
  return set_metatable(value, metatable)
end

-- These two build their result where the memory limit does not see it.
local function allow(bytes)
  if bytes > 4000000 then error("the script builds a longer string than Wavepool allows", 3) end
end

function table.concat(list, separator, first, last)
  local items, bytes = {}, 0
  for index = first or 1, last or #list do
    local item = rawget(list, index)
    items[#items + 1] = item == nil and {} or item
    bytes = bytes + length(tostring(item)) + length(separator or "")
    allow(bytes)
  end
  return concat(items, separator)
end

function strings.gsub(text, pattern, replacement, limit)
  local kind, bytes = type(replacement), 0
  if kind ~= "function" and kind ~= "table" then
    local _, matches = gsub(text, pattern, "", limit)
    local _, captures = gsub(replacement, "%%%d", "")
    allow(matches * length(replacement) + captures * length(text))
    return gsub(text, pattern, replacement, limit)
  end
  return gsub(text, pattern, function(...)
    local piece
    if kind == "table" then piece = replacement[(...)] else piece = replacement(...) end
    bytes = bytes + (type(piece) == "string" and length(piece) or 0)
    allow(bytes)
    return piece
  end, limit)
end

-- The clock is the simulation's, in UTC. Years here begin in March, so that a leap day comes last.
local function days_until(year, month, day)
  year, month = year + floor((month - 3) / 12), (month - 3) % 12
  local leap_days = floor(year / 4) - floor(year / 100) + floor(year / 400)
  return year * 365 + leap_days + floor((153 * month + 2) / 5) + day - 719469
end

os = {}

function os.time(date)
  if date == nil then return now end
  local function field(name, usual) return tonumber(date[name]) or usual end
  local days = days_until(field("year", -1), field("month", -1), field("day", -1))
  return days * 86400 + field("hour", 12) * 3600 + field("min", 0) * 60 + field("sec", 0)
end

function os.date(layout, time)
  layout, time = gsub(layout or "%c", "^!", ""), floor(time or now)
  local days, seconds = floor(time / 86400), time % 86400
  local year, month = 1969 + floor(days / 365.25), 1
  while days_until(year + 1, 1, 1) <= days do year = year + 1 end
  while days_until(year, month + 1, 1) <= days do month = month + 1 end
  local date = {
    year = year, month = month, day = days - days_until(year, month, 0), wday = (days + 4) % 7 + 1, yday = 0,
    hour = floor(seconds / 3600), min = floor(seconds / 60) % 60, sec = seconds % 60, isdst = false,
  }
  if layout == "*t" then return date end
  local fields = { Y = "year", m = "month", d = "day", H = "hour", M = "min", S = "sec" }
  return (strings.gsub(layout, "%%(.)", function(letter)
    return format("%02d", date[fields[letter]] or error("Wavepool does not simulate %" .. letter .. " in os.date", 0))
  end))
end

-- A library call counts as one step however much it handles, so that has a budget of its own.
local budget, size_of = 20000000, rawlen

local function metered(call, item_cost)
  return function(subject, ...)
    local kind = type(subject)
    if kind == "string" or kind == "table" then budget = budget - size_of(subject) * (kind == "table" and item_cost or 1) end
    -- Running into the step limit is the one error that a script cannot catch.
    while budget < 0 do end
    return call(subject, ...)
  end
end

for name, call in pairs(strings) do strings[name] = metered(call) end
for name, cost in pairs({ insert = 20, remove = 20, unpack = 20, sort = 400 }) do
  table[name] = metered(table[name], cost)
end
unpack, _G.tonumber = table.unpack, metered(tonumber)

-- Each protected call takes room on the host's stack.
local depth = 0

local function leave(...)
  depth = depth - 1
  return ...
end

local function shallow(call)
  return function(...)
    depth = depth + 1
    while depth > 16 do end
    return leave(call(...))
  end
end

pcall, xpcall = shallow(pcall), shallow(xpcall)

if open_libraries then
  -- The same script must give the same answer.
  math.randomseed(0)
else
  string, math = nil
  getmetatable("").__index = nil
end

local libraries = { os = os, table = table, string = string, math = math }
function require(name) return libraries[name] or error("module " .. tostring(name) .. " not found", 2) end
