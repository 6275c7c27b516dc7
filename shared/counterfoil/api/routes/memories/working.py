"""Reminders, working state, the timeline, restart snapshots and usage."""

from functools import partial

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.control.guard import GUARD_REFUSALS
from counterfoil.memories.fields import InScope
from counterfoil.working import reminders, snapshots, state, timeline, usage
from counterfoil.working.notes import NoteQuery

routes = Routes("Working memory", dialect="b")

storing = partial(
    routes.declare, "POST", permission=Permission.WRITE, statuses=(201,), refusals=GUARD_REFUSALS, repeats="by_use_case"
)


@storing("/v1/reminders")
def create_reminder(call: Call, body: reminders.ReminderIn) -> reminders.Reminder:
    """Create a reminder.

    If it is still open at `due_at`, webhooks get `reminder.due`.
    """
    return reminders.create_reminder(call.services, call.caller, body)


@routes.declare("GET", "/v1/reminders", Permission.READ)
def list_reminders(call: Call, query: reminders.ReminderQuery) -> reminders.ReminderList:
    """List reminders, the soonest due first."""
    return reminders.list_reminders(call.services, call.caller, query)


@storing("/v1/reminders/{reminder_id}/complete", statuses=(200,))
def complete_reminder(call: Call, reminder_id: str, body: reminders.CompletionIn) -> reminders.Reminder:
    """Complete a reminder."""
    return reminders.complete_reminder(call.services, call.caller, reminder_id, body)


@storing("/v1/update_state", statuses=(200,))
def update_state(call: Call, body: state.StateIn) -> state.State:
    """Replace the working state that has this key in this scope."""
    return state.update_state(call.services, call.caller, body)


@routes.declare("GET", "/v1/state", Permission.READ)
def get_state(call: Call, query: state.StateQuery) -> state.State:
    """Get the working state."""
    return state.get_state(call.services, call.caller, query)


@storing("/v1/timeline/events")
def record_event(call: Call, body: timeline.TimelineEventIn) -> timeline.TimelineEvent:
    """Add an event to the timeline."""
    return timeline.record_event(call.services, call.caller, body)


@routes.declare("GET", "/v1/timeline/events", Permission.READ)
def list_events(call: Call, query: timeline.TimelineQuery) -> timeline.Timeline:
    """List the timeline, newest first."""
    return timeline.list_events(call.services, call.caller, query)


@storing("/v1/restart/snapshot")
def take_snapshot(call: Call, body: snapshots.SnapshotIn) -> snapshots.Snapshot:
    """Take a restart snapshot of a scope: its working state, open reminders and latest events."""
    return snapshots.take_snapshot(call.services, call.caller, body)


@routes.declare("GET", "/v1/restart/snapshot", Permission.READ)
def latest_snapshot(call: Call, query: NoteQuery) -> snapshots.Snapshot:
    """Get the latest restart snapshot."""
    return snapshots.latest_snapshot(call.services, call.caller, query)


@storing("/v1/memories/{memory_id}/usage", statuses=(200,))
def record_use(call: Call, memory_id: str, body: usage.UseIn) -> usage.Use:
    """Report that a memory was used."""
    return usage.record_use(call.services, call.caller, memory_id, body)


@routes.declare("GET", "/v1/memories/{memory_id}/usage", Permission.READ)
def get_usage(call: Call, memory_id: str, query: InScope) -> usage.Uses:
    """List the reported uses of a memory."""
    return usage.get_usage(call.services, call.caller, memory_id, query.scope)


@routes.declare("GET", "/v1/memories/{memory_id}/explain", Permission.READ)
def explain_memory(call: Call, memory_id: str, query: InScope) -> usage.Explained:
    """Get a memory whole, with who wrote it, its receipt and its reported uses."""
    return usage.explain_memory(call.services, call.caller, memory_id, query.scope)
