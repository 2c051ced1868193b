# Writes the context "core" of the Qt Linguist file TRANSLATION to the C++ file TABLE.
file(READ ${TRANSLATION} text)
string(FIND "${text}" "<name>core</name>" start)
string(SUBSTRING "${text}" ${start} -1 text)
string(FIND "${text}" "</context>" end)
string(SUBSTRING "${text}" 0 ${end} text)

string(REGEX REPLACE "<(name|translatorcomment)>[^<]*</[a-z]+>|</?message>|<location [^>]*>" "" text "${text}")
string(REGEX REPLACE "<translation[^>]*/>" "<translation></translation>" text "${text}")
string(REGEX REPLACE "<source>([^<]*)</source>[^<]*<translation[^>]*>([^<]*)</translation>"
    "{R\"ts(\\1)ts\", R\"ts(\\2)ts\"}," messages "${text}")
if(messages MATCHES "<[^>]*>")
    message(FATAL_ERROR "${TRANSLATION}: the context core has the unexpected element ${CMAKE_MATCH_0}.")
endif()

string(REPLACE "&lt;" "<" messages "${messages}")
string(REPLACE "&gt;" ">" messages "${messages}")
string(REPLACE "&quot;" "\"" messages "${messages}")
string(REPLACE "&apos;" "'" messages "${messages}")
string(REPLACE "&amp;" "&" messages "${messages}")
configure_file(${CMAKE_CURRENT_LIST_DIR}/ChineseMessages.cpp.in ${TABLE} @ONLY)
