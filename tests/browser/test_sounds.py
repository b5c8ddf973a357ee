import pytest
from playwright.sync_api import expect
from support.browser import move, press, start_game, throw

pytestmark = pytest.mark.needs("chromium")

LISTEN = """() => {
  window.heard = [];
  return import("/static/app/sounds.js").then(({ SOUNDS }) => {
    for (const [name, play] of Object.entries(SOUNDS))
      SOUNDS[name] = (...where) => (heard.push(name), play(...where));
  });
}"""


def test_each_sound_is_audible_quiet_and_short(visit):
    peaks = visit().evaluate(
        """async () => {
          const { SOUNDS } = await import("/static/app/sounds.js");
          const peak = (samples) => samples.reduce((most, one) => Math.max(most, Math.abs(one)), 0);
          const peaks = {};
          for (const [name, play] of Object.entries(SOUNDS)) {
            const audio = new OfflineAudioContext(1, 44100, 44100);
            play(audio, 0);
            const samples = (await audio.startRendering()).getChannelData(0);
            peaks[name] = [peak(samples), peak(samples.slice(33000))];
          }
          return peaks;
        }"""
    )
    assert set(peaks) == {"dice", "checker", "turn"}
    for whole, tail in peaks.values():
        assert 0.02 < whole < 0.4
        assert tail < 0.001


def test_dice_and_checkers_are_heard_until_sounds_are_switched_off(visit):
    page = visit()
    page.evaluate(LISTEN)
    start_game(page, opponent="Same screen", dice="typed")
    throw(page, 3, 1)
    move(page, 8)
    assert page.evaluate("heard") == ["dice", "checker"]
    press(page, "Settings")
    page.get_by_role("switch", name="Sounds").uncheck()
    press(page, "Close")
    move(page, 6)
    assert page.evaluate("heard") == ["dice", "checker"]


def test_the_tab_and_a_chime_tell_me_when_a_friend_has_moved(visit):
    host = visit()
    start_game(host, opponent="Friend by link", dice="typed")
    guest = visit(host.get_by_label("Send this link to your friend").input_value())
    press(guest, "Join the game")
    throw(guest, 1, 3)
    expect(host).to_have_title("Backgammon · Nardi")
    expect(guest).to_have_title("● Your turn · Nardi")
    host.evaluate(LISTEN)
    host.wait_for_timeout(2100)  # a shorter wait gets no chime
    move(guest, 8, 6)
    press(guest, "Confirm")
    expect(host).to_have_title("● Your turn · Nardi")
    assert host.evaluate("heard").count("turn") == 1
