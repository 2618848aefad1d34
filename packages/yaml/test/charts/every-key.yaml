# Uses every key of the format, in its short and its long forms.
name: every-key
datamodel: ecmascript
binding: late
initial: work
unhandled: error
errors: continue
data:
  count: 0
  items: []
  unset:
  rates: { content: { base: 1, codes: [a, b] } }
  table: { src: table.json }
  total: { expr: count * 2 }
script:
  - function double(n) { return n * 2; }
  - { src: library.js }
states:
  work:
    initial: { target: idle, actions: { raise: begun } }
    defer: [later, order.*]
    data:
      - { id: a, expr: 1 }
      - { id: b, src: table.json }
      - { id: c, content: some text }
    entry:
      - - log: count
        - log: { label: items, expr: items }
      - - assign: { count: { expr: 1 }, items: { content: [1, 2] } }
        - assign: [{ location: a, expr: 2 }, { location: b, content: <b/> }]
    exit:
      - if: count > 1
        then: { raise: many }
        elseif: [{ if: count > 0, then: { raise: one } }]
        else: { raise: none }
      - foreach: { array: items, item: item, index: at, actions: { script: count++ } }
      - cancel: ping
      - cancel: { sendId: ping }
      - cancel: { sendIdExpr: a }
      - cancelReminder: tick
    on:
      pause: paused
      upgrade:
        actions:
          - migrate: { to: 'urn:vertep:chart:sha256:00', migration: 'urn:example:migration' }
    states:
      last: { type: history, depth: deep, default: idle }
      idle:
        entry:
          - send: ping
          - send:
              event: ping
              target: '#_parent'
              type: scxml
              id: ping
              delay: 1s
              namelist: count items
              params: { x: count + 1, y: { location: a }, z: { expr: b } }
          - send: { eventExpr: a, targetExpr: b, typeExpr: c, idLocation: a, delayExpr: b, content: hello }
          - send: { event: ping, contentExpr: items }
          - reminder: { event: tick, period: 10min }
          - reminder: { name: monthly, event: bill, cron: 0 9 1 * *, timezone: Europe/Kyiv }
        after:
          30s: asking
        on:
          ask retry:
            - { cond: count > 3, target: failed }
            - asking
          noise:
        always: { cond: count < 0, target: failed, type: external }
      asking:
        request:
          - event: price
            target: https://example.org/pricer/1
            type: scxml
            namelist: count
            params: [{ name: x, expr: 1 }, { name: x, location: a }]
            timeout: 5s
            reply: both
            onTimeout: idle
            onError: failed
          - { eventExpr: a, targetExpr: b, content: hello }
          - { event: note, targetExpr: b, contentExpr: a }
        after:
          - { delay: 1min, event: slow, cond: a, target: idle, type: external, actions: { raise: late } }
          - { delayExpr: b, target: failed }
      both:
        type: parallel
        states:
          - id: left
            initial: '1'
            defer: later
            data: { d: 1 }
            entry: { raise: in }
            exit: { raise: out }
            request: { event: note, targetExpr: b }
            invoke: child.yaml
            after: { 500: '2' }
            on: { next: '2' }
            always: { cond: a, target: '1' }
            transitions:
              - { event: next, cond: b, target: '2', type: internal, actions: { raise: again } }
              - { event: back, target: before }
            states:
              - { id: '2', type: final, doneData: { content: done } }
              - { id: '1' }
              - { id: before, type: history, depth: shallow, default: '1' }
          - transitions: [{ event: done.invoke, invoke: 0, target: paused }]
            invoke:
              - { id: job, type: 'urn:example:job', restart: on-failure, content: hello }
              - type: 'urn:example:job'
                src: resize
                retry: { maxAttempts: 3, backoffMs: 10, maxBackoffMs: 500 }
                timeout: 5s
                onDone: paused
                onError: [{ cond: count > 1, target: failed }, paused]
              - { idLocation: a, typeExpr: b, srcExpr: c }
              - { contentExpr: a }
              - chart: { states: { only: { type: final, doneData: { contentExpr: 1 } } } }
                namelist: count
                params: { x: 1 }
                autoforward: true
                finalize: { assign: { count: _event.data } }
                restart: { policy: always, limit: 5, window: 1min, backoff: 200ms }
  paused:
    on: { resume: last }
  failed:
    type: final
    doneData: { params: { count: count } }
