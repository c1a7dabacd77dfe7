"""Invented partnerships, for the demo, the tests and the benchmarks."""

from random import Random

from players.people import NewTeam, Person

GIVEN_NAMES = """Ada Alton Bernice Boyd Cecil Cora Dale Delia Edna Elroy Faye Floyd Gloria Greta Hank Henrietta Ignacio
Inez Jules June Kay Leroy Lupe Lyle Mabel Milton Ned Norma Opal Otis Pearl Pete Ramón Ruby Sam Stella Tess Travis Vern
Viola Wade Wanda""".split()  # noqa: SIM905
SURNAMES = """Adamek Barrera Berger Blaha Brandt Cantú Carville Dietz Dornak Ebner Escobedo Fojtik Gaines Garza Hajek
Halloran Hruska Ibarra Janak Jurica Kalina Koenig Kubena Lindeman Lozano Matula Mayes Mozisek Nesbitt Novak Ochoa
O'Neal Pavlicek Peña Pohl Quintero Rainosek Renner Salcido Schultz Sedlak Tatum Treviño Ulrich Vasek Vrazel Wendt
Whitley Yancey Zapata""".split()  # noqa: SIM905
TOWNS = ("Cuero", "Flatonia", "Gonzales", "Hallettsville", "La Grange", "Moulton", "Schulenburg", "Shiner", "Yoakum")


def sample_teams(count: int, random: Random) -> list[NewTeam]:
    """No two players share a name."""
    initials = [""] if 2 * count <= len(GIVEN_NAMES) * len(SURNAMES) else [f"{letter}. " for letter in "ABCDEFG"]
    names = [f"{given} {initial}{surname}" for given in GIVEN_NAMES for initial in initials for surname in SURNAMES]
    chosen = iter(random.sample(names, 2 * count))
    towns = random.choices(TOWNS, k=count)
    return [NewTeam((Person(next(chosen), town), Person(next(chosen), town))) for town in towns]
