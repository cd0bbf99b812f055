"""One frame of a table, and the loop over frames that stepping, predicting and steering share.

A frame has five parts: apply half the friction; push overlapping bodies apart; move in straight
lines, resolving every contact in order of time; apply the other half of the friction; and round to
the table's format. Splitting the friction makes a ball cover v - a/2 in a frame, as constant
deceleration does.
"""

import numpy as np

from midp.kernels.jit import kernel, subkernel
from midp.physics.arrays import (
    BALL,
    BODY_COLUMNS,
    CONTACT_COUNT,
    CONTACTS,
    COUNTERS,
    EVENTS,
    FRICTION,
    FULL,
    HELD,
    HELD_VX,
    HELD_VY,
    IS_FLOAT32,
    KIND,
    OVERFLOWS,
    ROUNDING_BIAS,
    SLOT_BATCH,
    TIME,
    ULP,
    VX,
    VY,
    WORK_COLUMNS,
    Scalars,
    Workspace,
    X,
    Y,
)
from midp.physics.broadphase import OVERLAP, find_all_events, find_new_events
from midp.physics.event_queue import pop
from midp.physics.geometry import position_at, set_position
from midp.physics.response import NO_CONTACT, resolve_contact, separate
from midp.physics.units import ONE, Scalar, clamp, length, mul, quantize, ratio

_SEPARATION_ROUNDS = 8


@subkernel
def _begin_frame(work: Workspace, table: Scalars) -> None:
    """Copy the table's rows into the workspace, and apply the first half of the friction."""
    bodies, friction = work.bodies, work.rules[FRICTION]
    half = mul(friction, ONE >> 1)
    for i in range(len(table)):
        for column in range(BODY_COLUMNS):
            bodies[i, column] = table[i, column]
        bodies[i, TIME] = bodies[i, CONTACT_COUNT] = bodies[i, HELD] = 0
        vx, vy = table[i, VX], table[i, VY]
        if friction and (vx or vy):
            speed = length(vx, vy)
            # A ball that stops within the frame covers v**2 / 2a.
            keep = ratio(speed, 2 * friction) if speed < friction else ONE - ratio(half, speed)
            bodies[i, VX], bodies[i, VY] = mul(vx, keep), mul(vy, keep)


@subkernel
def _separate_and_find_events(work: Workspace) -> None:
    """Push overlapping bodies apart, for a limited number of rounds, and fill the event queue."""
    counters = work.counters
    for attempt in range(_SEPARATION_ROUNDS + 1):
        counters[EVENTS] = 0
        find_all_events(work, attempt < _SEPARATION_ROUNDS)
        if counters[FULL] or not counters[EVENTS] or work.events[0, 0] != OVERLAP:
            return
        while counters[EVENTS] and work.events[0, 0] == OVERLAP:
            _, i, j, _ = pop(work)
            separate(work.bodies, work.rules, i, j, attempt == _SEPARATION_ROUNDS - 1)


@subkernel
def _resolve_events(work: Workspace, frame: int, max_contacts: int) -> None:
    """Resolve and record the queued contacts in order, queueing those that each one leads to."""
    counters, contacts = work.counters, work.contacts
    while counters[EVENTS] and not counters[FULL]:
        now, i, j, valid = pop(work)
        closing = resolve_contact(work, i, j, now) if valid else NO_CONTACT
        if closing == NO_CONTACT:
            continue
        at = counters[CONTACTS]
        if at < len(contacts):
            contacts[at, 0], contacts[at, 1], contacts[at, 4] = frame, now, closing
            contacts[at, 2], contacts[at, 3] = i, j
            counters[CONTACTS] += 1
        elif at < max_contacts:
            counters[FULL] = 1
        for row in (i, j):
            if row >= 0 and work.bodies[row, KIND] == BALL:
                find_new_events(work, row)


@subkernel
def _stored_speed(rules: Scalars, speed: Scalar, collided: bool) -> Scalar:
    """One component of a velocity, rounded to the table's format."""
    if collided:
        speed -= clamp(speed, -rules[ROUNDING_BIAS], rules[ROUNDING_BIAS])
    return quantize(speed, 0, rules[ULP], rules[IS_FLOAT32])


@subkernel
def _end_frame(work: Workspace, table: Scalars) -> bool:
    """Move to the frame's end, apply the rest of the friction, and store the result in `table`.

    Returns False if the table was at rest.
    """
    bodies, rules, active = work.bodies, work.rules, False
    half = rules[FRICTION] - mul(rules[FRICTION], ONE >> 1)
    for i in range(len(table)):
        if table[i, KIND] != BALL:
            continue
        x, y = position_at(bodies, i, ONE)
        set_position(bodies, rules, i, x, y)
        x = quantize(bodies[i, X], table[i, X], rules[ULP], rules[IS_FLOAT32])
        y = quantize(bodies[i, Y], table[i, Y], rules[ULP], rules[IS_FLOAT32])
        vx, vy = bodies[i, VX], bodies[i, VY]
        if bodies[i, HELD]:
            vx, vy = bodies[i, HELD_VX], bodies[i, HELD_VY]
        if rules[FRICTION] and (vx or vy):
            speed = length(vx, vy)
            keep = ONE - ratio(half, speed) if speed > half + rules[ULP] / 2 else 0
            vx, vy = mul(vx, keep), mul(vy, keep)
        active |= (table[i, VX] != 0) | (table[i, VY] != 0) | (bodies[i, KIND] != BALL)
        active |= (table[i, X] != x) | (table[i, Y] != y)
        table[i, X], table[i, Y], table[i, KIND] = x, y, bodies[i, KIND]
        table[i, VX] = _stored_speed(rules, vx, bodies[i, CONTACT_COUNT] > 0)
        table[i, VY] = _stored_speed(rules, vy, bodies[i, CONTACT_COUNT] > 0)
    return active


@kernel
def _new_workspace(rules: Scalars, count: int, capacity: int, contacts: Scalars) -> Workspace:
    return Workspace(
        rules,
        np.empty((count, WORK_COLUMNS), rules.dtype),
        np.empty(count, np.int64),
        np.zeros(count + SLOT_BATCH, np.int64),
        np.empty(count, np.int64),
        np.empty(count, np.int64),
        np.empty(count + 1, np.int64),
        np.empty((capacity, 4), rules.dtype),
        contacts,
        np.zeros(COUNTERS, np.int64),
    )


@kernel
def simulate(
    table: Scalars, rules: Scalars, frames: int, max_contacts: int, history: Scalars
) -> tuple[int, int, Scalars]:
    """Advance the rows of `table` in place by `frames`, or until they are at rest.

    Returns the number of frames in which anything moved, the number of overflows, and the first
    `max_contacts` contacts. The positions after each frame go into `history`, as far as it has
    room.
    """
    count, capacity = len(table), 2 * len(table) + 32
    contacts = np.empty((min(capacity, max_contacts), 5), rules.dtype)
    frame = recorded = overflows = 0
    work = _new_workspace(rules, count, capacity, contacts)
    while frame < frames:
        work.counters[CONTACTS], work.counters[OVERFLOWS] = recorded, overflows
        _begin_frame(work, table)
        _separate_and_find_events(work)
        _resolve_events(work, frame, max_contacts)
        if work.counters[FULL]:
            capacity *= 2
            contacts = np.empty((min(capacity, max_contacts), 5), rules.dtype)
            for at in range(recorded):
                for column in range(5):
                    contacts[at, column] = work.contacts[at, column]
            work = _new_workspace(rules, count, capacity, contacts)
            continue
        recorded, overflows = work.counters[CONTACTS], work.counters[OVERFLOWS]
        if not _end_frame(work, table):
            break
        if frame < len(history):
            for i in range(count):
                history[frame, i, 0], history[frame, i, 1] = table[i, X], table[i, Y]
        frame += 1
    return frame, overflows, contacts[:recorded]
