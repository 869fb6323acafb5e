"""The words of headings, by meaning. To teach kifu a language or a tool's export, add its words here."""

from domain.sign_up.cells import vocabulary

# Alone it is the whole name. Beside a column of given names or of family names, it is the other half.
NAME = vocabulary("""
    name names namen nom noms nome nomes nomi nombre nombres naam navn namn nimi nafn jméno jména meno ime név nume
    ad adı isim nama имя име ім ім'я όνομα 名前 なまえ 名字 이름 الاسم اسم שם
""")
WHOLE_NAME = vocabulary("""
    fullname playername displayname realname nominativo nominativi klarname spielername teilnehmername spelersnaam
    adsoyad фио піб ονοματεπώνυμο 氏名 姓名 성명 성함 フルネーム 表示名 全名
""")
GIVEN_NAME = vocabulary("""
    firstname givenname forename forenames fname prénom prénoms vorname vornamen rufname voornaam roepnaam imię imiona
    förnamn fornavn etunimi eesnimi keresztnév utónév prenume vardas vārds 名
""")
FAMILY_NAME = vocabulary("""
    lastname familyname surname surnames lname nachname familienname zuname cognome cognomi apellido apellidos cognom
    cognoms sobrenome apelido apelidos achternaam familienaam nazwisko příjmení priezvisko prezime priimek efternamn
    efternavn etternavn sukunimi perekonnanimi vezetéknév családnév soyad soyadı soyisim pavardė uzvārds
    фамилия прізвище επώνυμο επίθετο 姓 姓氏 苗字 성
""")
INFIX = vocabulary("tussenvoegsel tussenvoegsels tussenv tussenvg tv voorvoegsel")
NICKNAME = vocabulary("""
    nickname nick alias gamertag pseudo pseudonyme pseudonym pseudonim surnom spitzname soprannome apodo alcunha bijnaam
    ksywka přezdívka smeknamn kallenavn kaldenavn lempinimi nimimerkki ник никнейм псевдоним
    ニックネーム ハンドルネーム 昵称 暱稱 닉네임 별명
""")
USER_NAME = vocabulary("username handle login benutzername gebruikersnaam användarnamn brukernavn ユーザー名 用户名")
PLAYER = vocabulary("""
    player players participant participants participante participantes entrant entrants attendee attendees competitor
    competitors registrant joueur joueurs joueuse inscrit inscrits giocatore giocatori partecipante partecipanti
    iscritto iscritti spieler spielers spielerin spielerinnen teilnehmer teilnehmers teilnehmerin teilnehmende jugador
    jugadores asistente jogador jogadores speler spelers deelnemer deelnemers gracz gracza gracze zawodnik zawodnika
    uczestnik uczestnika uczestnicy hráč hráče hráči účastník účastníka spelare deltagare spiller spillere deltager
    deltaker deltagere deltakere pelaaja pelaajan osallistuja osallistujan játékos oyuncu игрок игрока игроки участник
    участника участники гравець учасник παίκτης 参加者 プレイヤー 選手 选手 玩家 参赛者 參賽者 參加者 참가자 선수
    child student pupil enfant élève alumno bambino
    參加人 参加人 teilnehmerliste spielerliste startliste meldeliste deelnemerslijst deltagarlista deltakerliste roster
""")

# These say which name is meant.
FIRST = vocabulary("first given christian vor voor křestní krstné próprio primeiro פרטי")
LAST = vocabulary("last family famille familie família nach العائلة משפחה")
WHOLE = vocabulary("""
    full display real complete complet completo vollständiger voller volledige pełne celé fullständigt fullt fulde fuldt
    koko teljes полное الكامل מלא
""")
USER = vocabulary("user utilisateur utente usuario usuário użytkownika uživatelské пользователя")
SECOND = vocabulary("segundo segon materno 2")

FILLERS = vocabulary("""
    your what whats is the of and or please enter type write here list required preferred ticket member guest badge
    votre vos ton quel est et de du des la le liste tuo vostro il qual del della dei di dein deine ihr ihre wie ist
    lautet und der in innen tu su cuál es el primer paterno seu teu do da je jouw uw wat en van twoje vaše tvé ditt
    dit din och og för ja ваше ваша ваш ve și та podaj swoje 漢字 必須
""")
# In languages that put no space between words.
AFFIXES = (
    *("を入力してください", "を教えてください", "ご", "お", "あなたの", "の", "请输入", "請輸入", "您的", "你的"),
    *("真实", "真實", "을", "를", "입력해주세요", "적어주세요"),
)

STATUS = vocabulary("""
    status statut état stato estado situação stan stav tila állapot durum статус состояние κατάσταση
    anmeldestatus bestellstatus ステータス 状態 状況 状态 狀態 报名状态 報名狀態 상태
""")
COMING = vocabulary("""
    rsvp attending attend attendance coming going participating participate présence participation presenza
    partecipazione partecipi teilnahme zusage kommst asistencia asistirá asistirás presença aanwezig deelname udział
    účast deltar kommer osallistuu участие 出欠 参加 参加可否 是否参加 是否參加 참석 참석여부
    kom komt teil dabei viens venez présent presente vieni vienes vem przyjdziesz přijdeš tuletko придёте придёшь
""")
# Verbs have too many forms to list.
COMING_STEMS = ("attend", "particip", "partecip", "teilnehm", "teilnim", "asist", "viendr", "deelne", "uczestnicz")
# With one of these, a status is about something other than playing.
ASIDES = vocabulary("""
    before previous previously last already first déjà già schon bereits antes dinner lunch meal party hotel repas cena
    pranzo essen marital
""")
# A heading with one of these is not about the player's own name, even if it says "name".
OTHER = vocabulary("""
    email mail courriel correo emailadres mailadresse epost sähköposti почта メール メールアドレス 邮箱 電郵 이메일
    phone telephone téléphone tel mobile telefon telefono teléfono telefone telefoon puhelin телефон
    電話 电话 전화 연락처
    id no nr number numéro nummer numero seed rank rating elo level score points table fee paid price amount total
    номер 番号 序号 編號 번호 timestamp horodateur zeitstempel date time datum data fecha дата タイムスタンプ
    club klub klubb verein circolo clube vereniging seura kulüp клуб σύλλογος team équipe squadra equipo equipa
    mannschaft drużyna tým lag hold команда group groupe gruppe gruppo grupo 所属 チーム 单位 俱乐部 社團 소속 팀
    school école schule company société firma organisation organization department class faction colour color deck game
    city town ville stadt ort wohnort città ciudad cidade plaats woonplaats miasto město stad by город country pays land
    paese país federation nationality region address adresse street role rôle rolle ruolo rol title gender sex age
    language university college house seat state discord favourite favorite
    category division size diet notes note comment comments remarks remarque bemerkung 備考 备注 비고
    event événement veranstaltung tournament tournoi turnier product item file order commande bestellung buyer purchaser
    payer payeur acheteur käufer acquirente comprador billing invoice rechnung parent guardian emergency contact partner
    friend captain organiser organizer referee middle maiden отчество フリガナ ふりがな カナ かな
""")
