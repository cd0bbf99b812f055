"""One frame of a table, and the loop over frames that stepping, predicting and steering share.

A frame is: half the friction; overlaps pushed apart; straight-line motion with every contact
taken in order of time; the other half of the friction; rounding to the table's format. Splitting
the friction makes a ball cover v - a/2 in a frame, as constant deceleration does.
"""

import numpy as np

from midp.kernels.jit import kernel
from midp.physics.broadphase import OVERLAP, search_again, search_all
from midp.physics.event_queue import pop
from midp.physics.geometry import place, position
from midp.physics.layout import (
    BALL,
    BLOCK,
    BODY_COLUMNS,
    CONTACT_COUNT,
    CONTACTS,
    COOLING,
    EVENTS,
    FRICTION,
    FULL,
    GRAIN,
    HELD,
    HELD_VX,
    HELD_VY,
    KIND,
    MOVING_COLUMNS,
    OVERFLOWS,
    SINGLE,
    TALLIES,
    TIME,
    VX,
    VY,
    Array,
    Workspace,
    X,
    Y,
)
from midp.physics.response import MISSED, meet, separate
from midp.physics.units import ONE, Value, clamp, leaf, length, over, snap, times

_SEPARATION_ROUNDS = 8


@leaf
def _begin(space: Workspace, table: Array) -> None:
    """Copy the table's rows and apply half the friction."""
    bodies, friction = space.bodies, space.rules[FRICTION]
    half = times(friction, ONE >> 1)
    for i in range(len(table)):
        for column in range(BODY_COLUMNS):
            bodies[i, column] = table[i, column]
        bodies[i, TIME] = bodies[i, CONTACT_COUNT] = bodies[i, HELD] = 0
        vx, vy = table[i, VX], table[i, VY]
        if friction and (vx or vy):
            speed = length(vx, vy)
            # A ball that stops within the frame covers v**2 / 2a.
            keep = over(speed, 2 * friction) if speed < friction else ONE - over(half, speed)
            bodies[i, VX], bodies[i, VY] = times(vx, keep), times(vy, keep)


@leaf
def _separate_and_search(space: Workspace) -> None:
    tally = space.tally
    for attempt in range(_SEPARATION_ROUNDS + 1):
        tally[EVENTS] = 0
        search_all(space, attempt < _SEPARATION_ROUNDS)
        if tally[FULL] or not tally[EVENTS] or space.events[0, 0] != OVERLAP:
            return
        while tally[EVENTS] and space.events[0, 0] == OVERLAP:
            _, i, j, _ = pop(space)
            separate(space.bodies, space.rules, i, j, attempt == _SEPARATION_ROUNDS - 1)


@leaf
def _collide(space: Workspace, frame: int, most_contacts: int) -> None:
    tally, contacts = space.tally, space.contacts
    while tally[EVENTS] and not tally[FULL]:
        now, i, j, stands = pop(space)
        closing = meet(space, i, j, now) if stands else MISSED
        if closing == MISSED:
            continue
        at = tally[CONTACTS]
        if at < len(contacts):
            contacts[at, 0], contacts[at, 1], contacts[at, 4] = frame, now, closing
            contacts[at, 2], contacts[at, 3] = i, j
            tally[CONTACTS] += 1
        elif at < most_contacts:
            tally[FULL] = 1
        for row in (i, j):
            if row >= 0 and space.bodies[row, KIND] == BALL:
                search_again(space, row)


@leaf
def _stored_speed(rules: Array, speed: Value, collided: bool) -> Value:
    if collided:
        speed -= clamp(speed, -rules[COOLING], rules[COOLING])
    return snap(speed, 0, rules[GRAIN], rules[SINGLE])


@leaf
def _finish(space: Workspace, table: Array) -> bool:
    """Move to the frame's end and store the result. False if the table was at rest."""
    bodies, rules, active = space.bodies, space.rules, False
    half = rules[FRICTION] - times(rules[FRICTION], ONE >> 1)
    for i in range(len(table)):
        if table[i, KIND] != BALL:
            continue
        x, y = position(bodies, i, ONE)
        place(bodies, rules, i, x, y)
        x = snap(bodies[i, X], table[i, X], rules[GRAIN], rules[SINGLE])
        y = snap(bodies[i, Y], table[i, Y], rules[GRAIN], rules[SINGLE])
        vx, vy = bodies[i, VX], bodies[i, VY]
        if bodies[i, HELD]:
            vx, vy = bodies[i, HELD_VX], bodies[i, HELD_VY]
        if rules[FRICTION] and (vx or vy):
            speed = length(vx, vy)
            keep = ONE - over(half, speed) if speed > half + rules[GRAIN] / 2 else 0
            vx, vy = times(vx, keep), times(vy, keep)
        active |= (table[i, VX] != 0) | (table[i, VY] != 0) | (bodies[i, KIND] != BALL)
        active |= (table[i, X] != x) | (table[i, Y] != y)
        table[i, X], table[i, Y], table[i, KIND] = x, y, bodies[i, KIND]
        table[i, VX] = _stored_speed(rules, vx, bodies[i, CONTACT_COUNT] > 0)
        table[i, VY] = _stored_speed(rules, vy, bodies[i, CONTACT_COUNT] > 0)
    return active


@kernel
def _workspace(rules: Array, count: int, room: int, contacts: Array) -> Workspace:
    return Workspace(
        rules,
        np.empty((count, MOVING_COLUMNS), rules.dtype),
        np.empty(count, np.int64),
        np.zeros(count + BLOCK, np.int64),
        np.empty(count, np.int64),
        np.empty(count, np.int64),
        np.empty(count + 1, np.int64),
        np.empty((room, 4), rules.dtype),
        contacts,
        np.zeros(TALLIES, np.int64),
    )


@kernel
def run(
    table: Array, rules: Array, frames: int, most_contacts: int, trail: Array
) -> tuple[int, int, Array]:
    """Advance `table` in place by `frames`, or until it rests.

    Gives the frames in which anything moved, the count of overflows, and the first
    `most_contacts` contacts. Positions after each frame go into `trail`, as far as it has room.
    """
    count, room = len(table), 2 * len(table) + 32
    contacts = np.empty((min(room, most_contacts), 5), rules.dtype)
    frame = logged = overflows = 0
    space = _workspace(rules, count, room, contacts)
    while frame < frames:
        space.tally[CONTACTS], space.tally[OVERFLOWS] = logged, overflows
        _begin(space, table)
        _separate_and_search(space)
        _collide(space, frame, most_contacts)
        if space.tally[FULL]:
            room *= 2
            contacts = np.empty((min(room, most_contacts), 5), rules.dtype)
            for at in range(logged):
                for column in range(5):
                    contacts[at, column] = space.contacts[at, column]
            space = _workspace(rules, count, room, contacts)
            continue
        logged, overflows = space.tally[CONTACTS], space.tally[OVERFLOWS]
        if not _finish(space, table):
            break
        if frame < len(trail):
            for i in range(count):
                trail[frame, i, 0], trail[frame, i, 1] = table[i, X], table[i, Y]
        frame += 1
    return frame, overflows, contacts[:logged]
