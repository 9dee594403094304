"""pygame's events become the engine's. Real keys and a real mouse are in test_window.py."""

import pygame

from engine.events import MOUSE, FileDropped, Key, MouseLook, Pointer, Wheel, WindowEvent
from engine.host.input import key_label


def post(kind, **fields):
    pygame.event.post(pygame.event.Event(kind, fields))


def finger(kind, system_id, x, y):
    post(kind, touch_id=7, finger_id=system_id, x=x, y=y)


def test_a_tap_within_one_frame_is_kept_and_repeats_and_unknown_keys_are_not(devices):
    for kind in (pygame.KEYDOWN, pygame.KEYDOWN, pygame.KEYUP):
        post(kind, scancode=pygame.KSCAN_SPACE)
    post(pygame.KEYDOWN, scancode=400)
    assert devices.poll() == [Key("space", True), Key("space", False)]
    assert devices.poll() == []


def test_minimising_lets_go_of_keys_once(devices):
    post(pygame.KEYDOWN, scancode=pygame.KSCAN_W)
    post(pygame.WINDOWMINIMIZED)
    post(pygame.KEYUP, scancode=pygame.KSCAN_W)
    assert devices.poll() == [Key("w", True), Key("w", False), WindowEvent("focus lost")]


def test_fingers_count_from_zero_in_pixels_and_keep_their_numbers(devices):
    finger(pygame.FINGERDOWN, -1, 0.25, 0.5)
    finger(pygame.FINGERDOWN, 9001, 0.75, 0.5)
    finger(pygame.FINGERUP, -1, 0.25, 0.5)
    finger(pygame.FINGERMOTION, 9001, 0.5, 1)
    finger(pygame.FINGERUP, 55, 0, 0)  # never seen to go down
    finger(pygame.FINGERDOWN, 9002, 0, 0)
    assert devices.poll() == [
        Pointer(0, "down", 100, 100),
        Pointer(1, "down", 300, 100),
        Pointer(0, "up", 100, 100),
        Pointer(1, "move", 200, 200),
        Pointer(0, "down", 0, 0),
    ]


def test_the_mouse_that_echoes_a_finger_is_ignored(devices):
    post(pygame.MOUSEMOTION, pos=(100, 100), rel=(1, 1), touch=True)
    post(pygame.MOUSEBUTTONDOWN, pos=(100, 100), button=1, touch=True)
    finger(pygame.FINGERDOWN, 3, 0.25, 0.5)
    assert devices.poll() == [Pointer(0, "down", 100, 100)]


def test_a_locked_mouse_looks_and_presses_nothing_but_can_end_a_drag(devices):
    post(pygame.MOUSEBUTTONDOWN, pos=(5, 6), button=1, touch=False)
    devices.lock_mouse(True)
    assert Pointer(MOUSE, "down", 5, 6) in devices.poll()
    post(pygame.MOUSEMOTION, pos=(8, 4), rel=(3, -2), touch=False)
    post(pygame.MOUSEBUTTONUP, pos=(8, 4), button=1, touch=False)
    post(pygame.MOUSEBUTTONDOWN, pos=(8, 4), button=1, touch=False)
    assert devices.poll() == [
        MouseLook(3, -2),
        Pointer(MOUSE, "up", 8, 4),
        Key("mouse left", False),
        Key("mouse left", True),
    ]


def test_every_mouse_button_is_a_key_too_and_the_wheel_is_not(devices):
    for button in range(1, 8):
        post(pygame.MOUSEBUTTONDOWN, pos=(5, 6), button=button, touch=False)
    names = [event.name for event in devices.poll() if isinstance(event, Key)]
    assert names == ["mouse left", "mouse middle", "mouse right", "mouse back", "mouse forward"]


def test_trackpad_scrolls_dropped_files_and_quitting(devices):
    post(pygame.MOUSEWHEEL, precise_y=0.25)
    post(pygame.MOUSEWHEEL, precise_y=0.0)  # sideways
    post(pygame.DROPFILE, file="île.toml")
    post(pygame.QUIT)
    assert devices.poll() == [Wheel(0.25), FileDropped("île.toml"), WindowEvent("quit")]


def test_waiting_ends_at_input_and_keeps_it(devices):
    post(pygame.KEYDOWN, scancode=pygame.KSCAN_A)
    devices.wait(60)
    assert devices.poll() == [Key("a", True)]


def test_keys_without_a_letter_are_labelled_by_name(devices):
    names = ["space", "left shift", "1", "é", "", "no such key"]
    assert [key_label(name) for name in names] == names
