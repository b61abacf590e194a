from tests.engine.test_contract import played


def test_the_contract_suites_random_deals_reach_every_turn_of_events():
    ends = [
        played("ramee", "points", seats, bytes([seed])).states[-1] for seats in (2, 6) for seed in range(15)
    ]
    assert {how for end in ends for how in end.out} == {None, "dropped", "wrong"}
    assert any(end.is_void for end in ends)
    assert max(len(end.rebuilt_at) for end in ends) >= 3
