# Fewest missing bytes, and while a host computes, its
# place fetches the input of the task that suits it next.
def pick(host, view):
    if not view.waiting:
        return None
    task = min(view.waiting, key=lambda t: view.missing(t, host))
    others = [t for t in view.waiting if t != task]
    if others and view.missing(task, host) == 0:
        fetch(min(others, key=lambda t: view.missing(t, host)), host.place, view)
    return task, "no task needed fewer new bytes at {place}"

def fetch(task, place, view):
    for o in task.inputs:
        source = view.source(o, place)
        if source and not view.holds(place, o) and not view.expects(place, o):
            view.prefetch(o, source, place, "%s should run there next" % task)
