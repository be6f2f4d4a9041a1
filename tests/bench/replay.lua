-- For wrk: sends each request of a file once. Requests end with a zero byte.
local requests, sent = {}, 0

function init(args)
  for text in io.open(args[1], "rb"):read("*a"):gmatch("([^%z]+)%z") do
    requests[#requests + 1] = text
  end
end

function request()
  sent = sent + 1
  -- Past the end, a request that fails, so that a repeat is never counted.
  return requests[sent] or "GET /exhausted HTTP/1.1\r\nHost: bench\r\n\r\n"
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format('{"answered": %d, "seconds": %f, "failed": %d, "p99_ms": %f}\n',
    summary.requests, summary.duration / 1e6,
    errors.status + errors.connect + errors.read + errors.write, latency:percentile(99) / 1e3))
end
